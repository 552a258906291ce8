"""Reads the clauses of `regress` and `forecast`, and the terms of `regress`."""

from typing import Any, NamedTuple

from fuzzylang.errors import Error, Span, listing
from fuzzylang.syntax import calls, tree
from fuzzylang.syntax.token import Token
from fuzzylang.syntax.tree import Expression

CLAUSES = {
    "regress": ("from", "where", "using", "fitting", "under"),
    "forecast": ("from", "where", "along", "by", "ahead", "with", "under"),
}
CLAUSE_WORDS = frozenset(word.upper() for words in CLAUSES.values() for word in words)  # as terminals


class Clause(NamedTuple):
    word: Token
    operand: Any
    span: Span


def regress(response: Expression, right: Expression, clauses: list[Clause], span: Span) -> tree.Regress:
    table, where, method, coefficients, tnorm = _operands("regress", clauses)
    if coefficients:
        _check_coefficients(coefficients, right)
        terms, intercept = [right], False
    else:
        terms, intercept = _terms(right)
    return tree.Regress(response, terms, intercept, coefficients or [], table, where, method, tnorm, span)


def forecast(series: Expression, clauses: list[Clause], span: Span) -> tree.Forecast:
    table, where, along, by, ahead, method, tnorm = _operands("forecast", clauses)
    return tree.Forecast(series, table, where, along, by, ahead, method, tnorm, span)


def _operands(statement: str, clauses: list[Clause]) -> list[Any]:
    """The operand of each clause that the statement may have, or None."""
    words = CLAUSES[statement]
    found: dict[str, Any] = {}
    for (_, word, span), operand, _ in clauses:
        if word not in words:
            other = {"with": "using", "using": "with"}.get(word)
            own = listing(f"`{each}`" for each in words)
            hint = f"write `{other}`" if other else f"its clauses are {own}"
            raise Error(f"`{statement}` has no clause `{word}`", hint, span)
        if word in found:
            hint = "join the conditions with `and`" if word == "where" else "remove one"
            raise Error(f"the clause `{word}` is given twice", hint, span)
        found[word] = operand
    return [found.get(word) for word in words]


def _check_coefficients(coefficients: list[tree.Parameter], right: Expression) -> None:
    calls.refuse_repeats(each.name for each in coefficients)
    used = {node.name for node in tree.walk(right) if isinstance(node, tree.Name)}
    for (name, span), _, _ in coefficients:
        if name not in used:
            raise Error(f"the coefficient `{name}` is not in the expression", "use it, or remove it", span)


def _is_number(node: Expression, number: float) -> bool:
    return isinstance(node, tree.Constant) and isinstance(node.value, float) and node.value == number


def _terms(right: Expression) -> tuple[list[Expression], bool]:
    """The terms, and whether there is an intercept."""
    _refuse_loose_operator(right)
    terms = [right]
    if tree.is_chain(right, "+", "-"):
        terms = [right.first]
        for operator, term, span in right.links:
            if operator == "-":
                difference = f"write `({terms[-1].span.text} - {term.span.text})` for one term"
                hint = "to fit no intercept, start with `0 +`" if _is_number(term, 1) else difference
                raise Error("`-` cannot stand between terms", hint, span)
            terms.append(term)
    for place, term in enumerate(terms):
        leading = term.first if isinstance(term, tree.Chain) else term
        if isinstance(leading, tree.Unary) and leading.operator == "-":
            no_intercept = _is_number(leading.operand, 1) and leading is term
            hint = "to fit no intercept, start with `0 +`" if no_intercept else f"write `({term.span.text})`"
            raise Error("a term cannot start with `-`", hint, term.span)
        if _is_number(term, 0) and (place or len(terms) == 1):
            raise Error(
                "`0` only stands before the other terms", "write `y ~ 0 + x` for no intercept", term.span
            )
    intercept = not _is_number(terms[0], 0)
    return (terms[1:] if not intercept or _is_number(terms[0], 1) else terms), intercept


def _refuse_loose_operator(right: Expression) -> None:
    """An operator looser than `+` would swallow the terms around it."""
    if tree.is_binary(right, "±"):
        center = right.left.operands[-1] if tree.is_chain(right.left, "+", "-") else right.left
        hint = f"write `({center.span.text} ± {right.right.span.text})`"
        raise Error("a term with `±` needs brackets", hint, right.span)
    waiting = [right]
    while waiting:
        node = waiting.pop()
        if node is not right and tree.is_chain(node, "+", "-"):
            hint = "put each term that has a comparison, `:`, `and`, `or` or `not` in brackets"
            raise Error("these terms can be read in two ways", hint, right.span)
        if isinstance(node, tree.Binary) and node.operator != "^":
            waiting += [node.left, node.right]
        elif isinstance(node, tree.Unary) and node.operator == "not":
            waiting.append(node.operand)
        elif tree.is_chain(node, "and", "or"):
            waiting += node.operands
