"""The vector primitives: all that the kernels know about the processor."""
