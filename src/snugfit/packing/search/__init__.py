"""Finding and counting packings, as exact-cover problems."""
