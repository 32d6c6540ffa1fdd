"""The named rules of Hooks, by what they are about."""
