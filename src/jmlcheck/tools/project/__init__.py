"""A project on disk: its layout, its dependencies and its `jmlcheck.toml`."""
