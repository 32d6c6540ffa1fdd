"""Cells, shapes, their symmetries, and the standard sets of pieces."""
