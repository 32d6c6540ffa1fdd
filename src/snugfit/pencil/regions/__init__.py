"""What the genres share whose clues are regions."""
