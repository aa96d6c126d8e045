"""Features that are built on a run. None imports another."""
