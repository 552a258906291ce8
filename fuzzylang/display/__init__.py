"""From a value to text, JSON, LaTeX, HTML or a plot."""
