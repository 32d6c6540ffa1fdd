"""The rules of Hooks, read directly. Nothing here is shared with the solver."""
