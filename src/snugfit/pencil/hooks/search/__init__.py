"""Solving Hooks puzzles and reasoning about them, with a SAT solver."""
