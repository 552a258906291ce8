"""Help on the language's statements, which have no declaration to draw it from."""

from typing import NamedTuple


class Topic(NamedTuple):
    form: str
    description: str
    example: str
    words: tuple[str, ...]  # the other keywords that lead here


TOPICS = {
    "regress": Topic(
        "regress RESPONSE ~ TERMS [from TABLE] [where CONDITION] [using METHOD] [under TNORM]",
        "Fit a model. Terms are joined by `+`; start with `0 +` to fit no intercept. For a nonlinear model, "
        "write one expression and name its coefficients: `y ~ A * exp(B * x) fitting A, B`.",
        "d = table(x = 1:5, y = {8, 6.4, 9.5, 13.5, 13})\nregress fuzzy(y; 2) ~ x from d using tanaka",
        ("from", "where", "using", "fitting"),
    ),
    "forecast": Topic(
        "forecast SERIES [from TABLE] [where CONDITION] [along TIME] [by GROUP] [ahead STEPS] [with METHOD]",
        "Continue a series of numbers, intervals or grey numbers, or one series for each group.",
        "forecast {12, 14, 17, 20, 24, 29} ahead 2 with gm",
        ("along", "by", "ahead", "with"),
    ),
    "under": Topic(
        "EXPRESSION under TNORM",
        "Compute one expression, and the functions that it calls, under a t-norm.",
        "fuzzy(6; 1) * fuzzy(4; 1) under drastic",
        (),
    ),
    "tnorm": Topic(
        "tnorm TNORM",
        "Set the t-norm from here to the end of the function, script or session.",
        "tnorm yager(2)\nfuzzy(6; 3) + fuzzy(4; 4)",
        (),
    ),
    "function": Topic(
        "function NAME(PARAMETERS) ... end",
        "Define a function. Its assignments are local. A short one is written `f(x) = ...`.",
        "function widen(x, factor = 2)\n    return center(x) ± factor * radius(x)\nend\nwiden([4, 6])",
        ("return", "end"),
    ),
    "for": Topic(
        "for NAME in LIST ... end",
        "Run statements for each element of a list, or each row of a table. "
        "To make a list, write `{k^2 for k in 1:5}`.",
        "for k in 1:3\n    print(k, k ± 0.5)\nend",
        ("in",),
    ),
    "if": Topic(
        "if CONDITION ... [else if CONDITION ...] [else ...] end",
        "Choose between statements. Conditions are joined by `and`, `or` and `not`.",
        'if necessity([1, 2] < 3) == 1\n    print("certain")\nend',
        ("else", "and", "or", "not", "true", "false"),
    ),
    "assert": Topic(
        "assert CONDITION [, MESSAGE]",
        "Stop with an error, which shows the values compared, unless the condition holds.",
        'assert close(0.1 + 0.2, 0.3), "they differ only by rounding"',
        (),
    ),
    "use": Topic('use "FILE"', "Run another script's definitions, once.", "", ()),
    "missing": Topic(
        "missing",
        "An unknown value. It passes through arithmetic, and `ismissing` tests for it.",
        "mean({1, missing, 3}, skip = true)",
        (),
    ),
}
