"""Choosing options that share no cell, for the greatest total value."""
