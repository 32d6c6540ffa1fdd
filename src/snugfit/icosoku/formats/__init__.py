"""Reading and writing IcoSoku arrangements and their solutions."""
