"""The `regress` statement: its table of methods, and the model that it gives."""
