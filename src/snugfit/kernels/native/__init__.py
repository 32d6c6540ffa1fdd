"""Writing kernels, and calling them.

Kernels are Python, which `building/` compiles into shared libraries when the package is built. Only
the build imports a kernel's module, since that imports Numba.
"""
