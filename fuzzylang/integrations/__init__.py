"""fuzzylang inside other tools: notebooks and Pygments."""
