"""Hooks by named rules, as a person would solve it."""
