"""Checks single methods for all inputs, by running their BIR on symbolic values."""
