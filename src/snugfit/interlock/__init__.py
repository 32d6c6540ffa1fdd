"""Putting a packing together by moves."""
