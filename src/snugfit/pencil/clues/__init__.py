"""What the genres share that have a bank of pieces, and clues in cells or beside lines."""
