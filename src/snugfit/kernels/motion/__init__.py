"""Moving rigid bodies apart."""
