"""Connects a run's Python modules to its searches."""
