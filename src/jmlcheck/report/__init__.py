"""A result, rendered as text or as JSON."""
