"""Runs the counterexamples of a saved result again."""
