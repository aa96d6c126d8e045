"""Writes a JUnit test for each path that a symbolic run finds."""
