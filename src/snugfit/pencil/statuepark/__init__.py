"""Statue Park: pieces that do not share an edge, with all the other cells joined."""
