"""What the genres share in which a player shades some cells."""
