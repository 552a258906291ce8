"""Intervals, grey and fuzzy numbers, IFNs and degrees: their classes, their parts and their distances."""
