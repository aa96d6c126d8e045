"""Fingerprints of violations, and the file of those that a team has accepted for now."""
