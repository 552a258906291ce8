"""A small language for modelling with fuzzy, intuitionistic fuzzy, interval and grey numbers."""

from fuzzylang.control import Limits
from fuzzylang.embedding.constructors import fuzzy, grey, ifn, interval, tnorm, trap, tri
from fuzzylang.embedding.expression import CompiledExpression, compile
from fuzzylang.embedding.session import Session, evaluate
from fuzzylang.embedding.text_forms import literal, to_json
from fuzzylang.errors import Error, FuzzylangWarning
from fuzzylang.integrations import load_ipython_extension

__all__ = [
    "CompiledExpression",
    "Error",
    "FuzzylangWarning",
    "Limits",
    "Session",
    "compile",
    "evaluate",
    "fuzzy",
    "grey",
    "ifn",
    "interval",
    "literal",
    "load_ipython_extension",
    "tnorm",
    "to_json",
    "trap",
    "tri",
]
