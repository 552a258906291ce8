"""Linear programmes, and constrained and nonlinear least squares."""
