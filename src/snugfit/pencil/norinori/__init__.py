"""Norinori: two shaded cells in each region, and every shaded cell part of a domino."""
