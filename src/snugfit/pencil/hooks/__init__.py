"""Jane Street's Hooks."""
