"""Each question as the front ends put it: loading its puzzle, and its answer in words."""
