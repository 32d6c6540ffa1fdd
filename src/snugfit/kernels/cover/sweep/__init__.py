"""Counting by memoisation.

The sweep covers the exactly-once items in their order, one *stage* for each. Partial solutions that
have covered the same items ahead have the same future, so they are merged into one *state*, and
only their number is kept. This wins where solutions are vast in number and the edge is short.
"""
