"""Packing pieces into a target, on any grid."""
