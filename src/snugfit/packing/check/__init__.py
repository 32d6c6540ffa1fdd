"""The rules of packing, read directly, and with a geometry of their own."""
