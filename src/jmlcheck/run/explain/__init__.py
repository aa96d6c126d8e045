"""Tells what a search found in the terms of the Java program."""
