"""Limits on a packing's size."""

TARGET_CELLS = 250_000  # of the box around the target, or around a piece
WRAPPED_CELLS = 2_500  # of a cylinder or torus whose symmetries are needed
WRAPPED_IMAGES = 100_000_000  # its symmetries times its placements
PHRASE_SIZES = 1_000  # that ranges stand for
PHRASE_CELLS = 2_000_000  # summed over those
PIECE_KINDS = 5_000
PLACEMENTS = 4_000_000
PLACEMENT_CELLS = 40_000_000  # summed over all placements
SHAPES = 64  # that one piece can lie as
TURNING_SIDE = 24  # cells along a side of a target in which turns are searched
