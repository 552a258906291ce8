"""The built-in functions, t-norms and methods, each declared once."""
