"""Between bytes and columns of numbers or text."""
