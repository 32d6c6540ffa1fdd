"""Solving LITS by the rules that people use, and saying why.

A region's *options* are some of its tetrominoes, as a bit for each. A rule excludes some of
them, and a cell is decided when all the others agree on it. Nothing is carried from one step to the
next but marks, so each step can be followed from the board alone.
"""
