"""Options, diagnostics, the cache and other parts that every layer may use."""
