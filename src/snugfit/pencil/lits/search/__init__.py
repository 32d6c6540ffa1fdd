"""Solving LITS boards and reasoning about them, with a SAT solver."""
