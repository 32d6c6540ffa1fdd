"""Between cells and real things: parts for a printer or a laser cutter, and meshes as cubes."""
