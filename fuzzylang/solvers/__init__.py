"""Linear programmes and constrained least squares."""
