"""Listings: the BIR of a Java program as text, which can be checked without the Java."""
