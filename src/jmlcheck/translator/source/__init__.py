"""Finds source files, and reads their text."""
