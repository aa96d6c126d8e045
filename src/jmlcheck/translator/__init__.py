"""Java, JML or BIR text in; BIR out."""
