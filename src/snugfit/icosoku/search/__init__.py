"""Solving and counting IcoSoku arrangements, one or all of them."""
