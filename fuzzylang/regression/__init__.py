"""The regression methods and their measures, on arrays and values."""
