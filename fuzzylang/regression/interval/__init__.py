"""Regression on intervals, by their ends or by their centers and radii."""
