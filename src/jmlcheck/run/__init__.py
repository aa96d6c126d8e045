"""Takes the targets of a run to a verdict."""
