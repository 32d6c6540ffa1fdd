"""What every kind of puzzle shares: the protocol, results, errors and limits."""
