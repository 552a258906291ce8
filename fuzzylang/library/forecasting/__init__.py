"""The `forecast` statement: its table of methods, and the forecast that it gives."""
