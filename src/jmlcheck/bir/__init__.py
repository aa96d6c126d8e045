"""BIR, the intermediate language that both engines run."""
