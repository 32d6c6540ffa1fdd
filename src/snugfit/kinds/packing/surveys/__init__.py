"""Questions about all the solutions: by their pieces, drawn at random, or with symmetry."""
