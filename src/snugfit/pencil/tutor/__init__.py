"""Hints and explanations. `tutor.py` serves every genre, and the rest are ways to find a step."""
