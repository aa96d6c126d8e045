"""Temporal properties as users write them, and their automata."""
