"""Contracts as BIR: which apply to a method, and the checks that they become."""
