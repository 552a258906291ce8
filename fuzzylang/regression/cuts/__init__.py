"""What `cutls` and `anneal` share: the error on cuts, its trial points and its start."""
