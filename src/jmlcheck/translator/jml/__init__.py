"""Parses JML."""
