"""Compiling kernels once, and running them ever after without importing Numba.

A kernel's module is imported only by a process of its own (`compiler.py`), which can be killed. It
gives back object code, which is kept (`cache.py`) and called through ctypes (`loading.py`).
"""
