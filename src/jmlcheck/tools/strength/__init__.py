"""Measures the strength of contracts by the wrong code that they let through."""
