"""What the engines share that keep their waiting children on a stack.

Their state has a `status`, a `memo`, the `frames` of the current path and the `pending` children.
Frame 0 is the whole problem, and its one child is the branch that is being searched.
"""
