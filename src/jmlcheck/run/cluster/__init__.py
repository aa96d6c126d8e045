"""Spreads searches over the workers of a Dask cluster."""
