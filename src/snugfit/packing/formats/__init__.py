"""Reading and writing packings and their solutions."""
