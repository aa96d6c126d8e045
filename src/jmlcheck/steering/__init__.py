"""Searches that Python steers or watches: modules, simulation, and drawings of states."""
