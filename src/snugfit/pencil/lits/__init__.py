"""LITS, also called Nuruomino."""
