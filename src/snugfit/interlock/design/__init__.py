"""Inventing interlocking puzzles: cutting a shape into pieces that take many moves to part."""
