"""Turns bytecode into BIR, one method at a time."""
