"""Finds out how a client would build an object of a class that has no source."""
