"""Exact cover: the problem, and the engines that search it."""
