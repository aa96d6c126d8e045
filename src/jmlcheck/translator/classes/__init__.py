"""Class files: how they are found, read and laid out."""
