"""Reading and writing LITS boards and their solutions."""
