"""Hints for a half-finished packing, and whether it can be finished."""
