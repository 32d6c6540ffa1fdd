"""Counting, listing and drawing the solutions of exact-cover problems, as jobs."""
