"""The vector engine: fastest by far on problems of up to a few hundred items."""
