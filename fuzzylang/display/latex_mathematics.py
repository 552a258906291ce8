"""The language's literals and expressions for LaTeX's math mode."""

import re

from fuzzylang.display.latex_text import escaped

_TOKENS = r'`[^`]*`|"[^"]*"|\d+\.?\d*(?:e-?\d+)?(?!\w)|\w+(?:[ .]\w+)*|[=!<>]=|\S'
_OPERATORS = {"*": r"\cdot", "==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge"}
_OPERATORS |= {sign: sign for sign in "+-/=<>()[],;"}
_FUNCTIONS = ("exp", "log", "sin", "cos", "min", "max")


def mathematics(literal: str) -> str:
    """The literal of a number or an uncertain value, in the notation of papers and for math mode."""
    if not re.search("[a-z]", literal):
        return literal
    literal = re.sub(r"e(-?\d+)", r"\\times10^{\1}", literal)
    if shape := re.search(r"; shape = (.*)\)$", literal):
        names = ",".join(re.findall(r"\w+", shape[1]))
        literal = rf"{literal[: shape.start()]})_{{\mathrm{{{names}}}}}"
    literal = re.sub(r"grey\((.*)\)", r"{\\otimes}[\1]", literal)
    literal = re.sub(r"\b(fuzzy|trap|ifn)\(", "(", literal)
    return literal.replace("≈ ", r"{\approx}")


def expression(source: str) -> str:
    """A term or a formula as the user wrote it, with names in italics and exponents raised."""
    tokens = re.findall(_TOKENS, source)
    pieces: list[str] = []
    exponents: list[int] = []  # the depth of brackets at which each open one began
    depth = 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "^" and pieces and pieces[-1] != "^{":
            exponents.append(depth)
            pieces.append("^{")
            continue
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        pieces.append(_token(token, called=following == "("))
        # An exponent ends with its operand, unless that is yet to come, or is called or raised in turn.
        if token not in ("+", "-", "−") and following not in ("(", "[", "^"):
            while exponents and exponents[-1] >= depth:
                exponents.pop()
                pieces.append("}")
    spaced = (piece if piece in ("^{", "}") else f" {piece}" for piece in pieces)
    return "".join(spaced).replace("^{ ", "^{").lstrip() + "}" * len(exponents)


def _token(token: str, called: bool) -> str:
    if token in _OPERATORS:
        return _OPERATORS[token]
    if re.fullmatch(r"[0-9.]+(e-?[0-9]+)?", token):
        return f"{{{mathematics(token)}}}" if "e" in token else token
    if called and token in _FUNCTIONS:
        return f"\\{token}"
    if re.fullmatch("[a-zA-Z]", token):
        return token
    font = "it" if re.match(r"[\w`]", token) and not called else "rm"
    name = token[1:-1] if len(token) > 2 and token.startswith("`") else token
    # Unlike \textit, \mathit shrinks in an exponent, but it takes only plain letters.
    mode = "math" if re.fullmatch(r"\w+", name, re.ASCII) else "text"
    return rf"\{mode}{font}{{{escaped(name)}}}"
