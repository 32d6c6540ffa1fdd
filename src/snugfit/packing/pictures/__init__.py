"""Packings as pictures, as solids and in the editor."""
