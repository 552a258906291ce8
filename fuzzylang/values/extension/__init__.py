"""`extend`: the true range of a function of numbers over uncertain arguments."""
