"""IcoSoku: dotted tiles on the faces of an icosahedron."""
