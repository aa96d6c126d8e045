"""Runs the user's JDK."""
