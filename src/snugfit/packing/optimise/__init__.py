"""The best of something: the most pieces that fit, and the smallest box that they fill."""
