"""Battleships: a fleet whose ships do not touch, with a count for each row and column."""
