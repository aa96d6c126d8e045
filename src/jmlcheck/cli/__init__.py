"""The `jmlcheck` command."""
