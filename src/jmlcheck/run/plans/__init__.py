"""The searches that each kind of target needs."""
