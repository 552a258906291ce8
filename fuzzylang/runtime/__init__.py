"""From a syntax tree to closures: scopes, calls and formulas."""
