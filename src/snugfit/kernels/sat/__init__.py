"""Clause building and the lazy-constraint loop."""
