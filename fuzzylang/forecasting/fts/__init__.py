"""Generalised fuzzy time series."""
