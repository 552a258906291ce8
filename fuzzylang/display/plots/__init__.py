"""Plots. Values become a neutral `Chart`, which matplotlib or a sketch in text then draws."""
