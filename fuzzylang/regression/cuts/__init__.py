"""`cutls` and `anneal`: least squares on the ends of the cuts, for any expression."""
