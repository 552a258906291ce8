"""The classical fuzzy methods, which fit fuzzy coefficients to crisp terms."""
