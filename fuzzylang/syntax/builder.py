"""Makes a node of each rule of the grammar, as the parser finishes it."""

import math
import unicodedata
from typing import Any

from fuzzylang.errors import Error, Span
from fuzzylang.syntax import calls, clauses, tree
from fuzzylang.syntax.token import Token
from fuzzylang.syntax.tree import Expression

Parts = list[Any]

_PLAIN_SYMBOLS = {"−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_PRECEDENCE = {"or": 1, "and": 2, "+": 3, "-": 3, "*": 4, "/": 4}
_WORD_CONSTANTS = {"true": True, "false": False, "missing": None}


def cover(parts: Parts) -> Span:
    """The span from the first part to the last."""
    source, start, _ = parts[0].span
    return tuple.__new__(Span, (source, start, parts[-1].span.end))


def _symbol(token: Token) -> str:
    return _PLAIN_SYMBOLS.get(token.text, token.text)


class TreeBuilder:
    """Lark calls the method named after a rule. No tree is walked, so length and depth cost no recursion."""

    def block(self, parts: Parts) -> Parts:
        if not parts or not isinstance(parts[0], list):
            return parts
        statements: Parts = parts[0]
        statements += parts[2:]
        return statements

    def items(self, parts: Parts) -> Parts:
        if len(parts) == 1:
            return parts
        items: Parts = parts[0]
        calls.refuse_thousands(items[-1], parts[2])
        items.append(parts[2])
        return items

    coefficients = items

    def show(self, parts: Parts) -> tree.Show:
        return tree.Show(parts[0], parts[0].span)

    def assignment(self, parts: Parts) -> tree.Assignment | tree.Definition:
        target, _, value = parts
        if isinstance(target, tree.Call) and isinstance(target.callee, tree.Name):
            body: list[tree.Statement] = [tree.Return(value, value.span)]
            return tree.Definition(target.callee, calls.parameters(target.arguments), body, cover(parts))
        path = []
        while isinstance(target, tree.Field | tree.Index):
            path.append(target.key)
            target = target.owner
        if not isinstance(target, tree.Name):
            hint = "to compare, write `==`; a name with symbols or spaces goes in backticks"
            raise Error("only a name, a column or an element can be assigned to", hint, parts[0].span)
        return tree.Assignment(target, path[::-1], value, cover(parts))

    def function(self, parts: Parts) -> tree.Definition:
        _, name, _, arguments, _, _, body, _ = parts
        return tree.Definition(name, calls.parameters(calls.flat(arguments)), body, cover(parts))

    def return_(self, parts: Parts) -> tree.Return:
        return tree.Return(parts[1] if len(parts) > 1 else None, cover(parts))

    def for_(self, parts: Parts) -> tree.For:
        _, variable, _, source, _, body, _ = parts
        return tree.For(variable, source, body, cover(parts))

    def branches(self, parts: Parts) -> Parts:
        branches: Parts = parts[0] if len(parts) > 4 else []
        word, condition, _, body = parts[-4:]
        branches.append(tree.Branch(condition, body, cover([word, condition])))
        return branches

    def if_(self, parts: Parts) -> tree.If:
        return tree.If(parts[0], parts[3] if len(parts) > 2 else [], cover([parts[0][0], parts[-1]]))

    def assert_(self, parts: Parts) -> tree.Assert:
        return tree.Assert(parts[1], parts[3] if len(parts) > 2 else None, cover(parts))

    def tnorm(self, parts: Parts) -> tree.SetTNorm:
        return tree.SetTNorm(parts[1], cover(parts))

    def use(self, parts: Parts) -> tree.Use:
        return tree.Use(str(self.string(parts[1:]).value), cover(parts))

    def regress(self, parts: Parts) -> tree.Regress:
        _, response, _, terms, *rest = parts
        return clauses.regress(response, terms, rest, cover(parts))

    def forecast(self, parts: Parts) -> tree.Forecast:
        return clauses.forecast(parts[1], parts[2:], cover(parts))

    def clause(self, parts: Parts) -> clauses.Clause:
        word, operand = parts
        return clauses.Clause(word, operand, cover([word, *operand] if isinstance(operand, list) else parts))

    def coefficient(self, parts: Parts) -> tree.Parameter:
        return tree.Parameter(parts[0], parts[2] if len(parts) > 1 else None, cover(parts))

    def choice(self, parts: Parts) -> tree.NamedChoice:
        return tree.NamedChoice(parts[0], calls.flat(parts[2]) if len(parts) > 1 else [], cover(parts))

    def computed_choice(self, parts: Parts) -> tree.ComputedChoice:
        return tree.ComputedChoice(parts[1], cover(parts))

    def under(self, parts: Parts) -> tree.Under:
        return tree.Under(parts[0], parts[2], cover(parts))

    def arithmetic(self, parts: Parts) -> tree.Chain:
        left, operator, right = parts
        link = tree.Link(_symbol(operator), right, operator.span)
        if isinstance(left, tree.Chain) and _PRECEDENCE[left.links[0].operator] == _PRECEDENCE[link.operator]:
            left.links.append(link)
            return tree.Chain(left.first, left.links, cover(parts))
        return tree.Chain(left, [link], cover(parts))

    logic = arithmetic

    def unary(self, parts: Parts) -> tree.Unary:
        return tree.Unary(_symbol(parts[0]), parts[1], cover(parts))

    def power(self, parts: Parts) -> tree.Binary:
        return tree.Binary("^", parts[0], parts[2], cover(parts))

    def comparison(self, parts: Parts) -> tree.Binary:
        left, operator, right = parts
        if tree.is_binary(left, *tree.COMPARISONS):
            hint = f"write `{left.span.text} and {left.right.span.text} {operator.text} {right.span.text}`"
            raise Error("comparisons do not chain", hint, cover(parts))
        if operator.span.source.text.startswith("<-", operator.span.start) and _may_be_target(left):
            hint = f"to assign, write `{left.span.text} = ...`; to compare, put a space between `<` and `-`"
            raise Error("`<-` does not assign", hint, operator.span)
        return tree.Binary(_symbol(operator), left, right, cover(parts))

    def range(self, parts: Parts) -> tree.Binary:
        if tree.is_binary(parts[0], ":"):
            hint = "a range steps by 1; for other steps, write `2 * (1:5)` or `linspace(first, last, n)`"
            raise Error("`:` does not chain", hint, cover(parts))
        return tree.Binary(":", parts[0], parts[2], cover(parts))

    def plus_minus(self, parts: Parts) -> tree.Binary:
        center, _, radius = parts
        if tree.is_binary(center, "±"):
            radii = f"{center.right.span.text} + {radius.span.text}"
            hint = f"add the radii, as in `{center.left.span.text} ± ({radii})`"
            raise Error("`±` does not chain", hint, cover(parts))
        if tree.is_chain(radius, "+", "-"):
            rest = cover([radius.links[0], radius]).text
            first = f"({cover([center, radius.first]).text}) {rest}"
            hint = f"write `{first}` or `{center.span.text} ± ({radius.span.text})`"
            raise Error("a sum after `±` can be read in two ways", hint, cover(parts))
        return tree.Binary("±", center, radius, cover(parts))

    def call(self, parts: Parts) -> tree.Call | tree.SpreadLiteral:
        return calls.call(parts[0], parts[2], cover(parts))

    def arguments(self, parts: Parts) -> Parts:
        return parts[0] if parts else [[]]

    def argument_list(self, parts: Parts) -> Parts:
        """The arguments, in the groups that semicolons divide."""
        if len(parts) == 1:
            return [parts]
        groups: Parts = parts[0]
        if parts[1].type == "SEMICOLON":
            groups.append([])
        else:
            calls.refuse_thousands(groups[-1][-1].value, parts[2].value)
        groups[-1].append(parts[2])
        return groups

    def argument(self, parts: Parts) -> tree.Argument:
        return tree.Argument(parts[0] if len(parts) > 1 else None, parts[-1], cover(parts))

    def index(self, parts: Parts) -> tree.Index:
        owner, _, keys, _ = parts
        if len(keys) > 1:
            hint = "for several elements, write `x[{1, 3}]`; for one cell of a table, `d.x[3]`"
            raise Error("an index is one value or one list", hint, cover(keys))
        return tree.Index(owner, keys[0], cover(parts))

    def field(self, parts: Parts) -> tree.Field:
        return tree.Field(parts[0], tree.Constant(*parts[2]), cover(parts))

    def name(self, parts: Parts) -> tree.Name:
        kind, text, span = parts[0]
        return tree.Name(unicodedata.normalize("NFC", text[1:-1] if kind == "QUOTED_NAME" else text), span)

    def number(self, parts: Parts) -> tree.Constant:
        _, text, span = parts[0]
        number = float(text.replace("−", "-"))
        if math.isinf(number):
            raise Error("this number is too large", "numbers reach about 1.8e308", span)
        return tree.Constant(number, span)

    def string(self, parts: Parts) -> tree.Constant:
        return tree.Constant(parts[0].text[1:-1].replace('""', '"'), parts[0].span)

    def word_constant(self, parts: Parts) -> tree.Constant:
        return tree.Constant(_WORD_CONSTANTS[parts[0].text], parts[0].span)

    def group(self, parts: Parts) -> tree.Group:
        return tree.Group(parts[1], cover(parts))

    def interval(self, parts: Parts) -> tree.IntervalLiteral:
        ends = parts[1] if len(parts) > 2 else []
        if len(ends) != 2:
            inside = ", ".join(each.span.text for each in ends) if len(ends) <= 6 else "..."
            corners = {
                3: f", and for a triangle `tri({inside})`",
                4: f", and for a trapezoid `trap({inside})`",
            }
            hint = f"for a list write `{{{inside}}}`{corners.get(len(ends), '')}"
            raise Error(f"an interval has two ends, and this has {len(ends)}", hint, cover(parts))
        return tree.IntervalLiteral(ends[0], ends[1], cover(parts))

    def braces(self, parts: Parts) -> tree.ListLiteral | tree.Comprehension:
        if len(parts) <= 4:
            return tree.ListLiteral(parts[1] if len(parts) > 2 else [], cover(parts))
        _, item, _, variable, _, source, *guard, _ = parts
        return tree.Comprehension(item, variable, source, guard[1] if guard else None, cover(parts))


def _may_be_target(node: Expression) -> bool:
    """Whether this is a name at the start of a statement."""
    if not isinstance(node, tree.Name):
        return False
    source, start, _ = node.span
    before = source.text[source.text.rfind("\n", 0, start) + 1 : start]
    return not before.rpartition(";")[2].strip()
