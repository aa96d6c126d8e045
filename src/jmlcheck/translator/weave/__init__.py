"""Weaves JML into Java sources, and compiles those."""
