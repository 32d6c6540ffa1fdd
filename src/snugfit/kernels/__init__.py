"""Search that knows no puzzle."""
