"""Cutting a solid of cubes into pieces that take many slides to come apart, by annealing."""
