"""The ways in which a fuzzy number is held: by spreads, as a formula, or as a table of cuts."""
