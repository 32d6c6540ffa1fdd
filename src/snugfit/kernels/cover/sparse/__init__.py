"""The sparse engine: it takes any problem, and its cost follows what each step changes."""
