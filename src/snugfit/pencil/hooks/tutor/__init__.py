"""Solving Hooks by named rules, as a person would."""
