"""What every kind of puzzle offers, and the registry of the kinds that there are."""
