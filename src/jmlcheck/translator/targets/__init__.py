"""Finds what a run checks, and makes the code that starts each target."""
