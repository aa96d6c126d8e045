"""The explicit-state model checker: a loader in Python, and the kernel in C++."""
