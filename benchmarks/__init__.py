"""Benchmarks. Each sets snugfit beside its peers in one run, and compares their answers."""
