"""The searches of a generated harness, and the monitors of its calls."""
