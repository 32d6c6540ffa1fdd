"""Reading and writing Hooks puzzles and their solutions."""
