"""The searches of a generated harness, and the judges of its calls."""
