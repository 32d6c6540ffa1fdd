"""Proofs that an exact cover has no solution, or no other, for a checker to replay."""
