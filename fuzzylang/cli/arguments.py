"""The command line's grammar."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from fuzzylang.display.numbers import MOST_DIGITS
from fuzzylang.errors import did_you_mean

_COMMANDS = ("run", "eval", "check")


def parse_arguments(words: list[str]) -> Namespace:
    parser = _parser()
    if words and words[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        if len(words) > 1 and "." not in words[0] and (hint := did_you_mean(words[0], _COMMANDS)):
            parser.error(f"there is no command `{words[0]}`; {hint}")
        words = ["run", *words]
    if words[:1] == ["eval"]:
        words = _with_source_marked(words)
    return parser.parse_args(words)


def _with_source_marked(words: list[str]) -> list[str]:
    """Source such as `-2^2` goes after `--`, since argparse would take it for an option."""
    dashed = [each for each in words if each[:1] == "-" and each[:2] != "--" and each != "-h"]
    if len(dashed) != 1 or "--" in words or words[words.index(dashed[0]) - 1] == "--digits":
        return words
    return [*(each for each in words if each not in dashed), "--", *dashed]


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="fuzzylang",
        description="A small language for modelling with fuzzy, intuitionistic, interval and grey numbers.",
        epilog="With no command it opens the REPL, or runs standard input when that is not a terminal.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.set_defaults(file="-", digits=None, json=False, set=[], report=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="fuzzylang")
    run = commands.add_parser("run", help="run a script; the word `run` may be left out")
    run.add_argument("file", metavar="FILE", nargs="?", default="-", help="standard input, if left out")
    evaluate = commands.add_parser("eval", help="run the source given")
    evaluate.add_argument("source", metavar="SOURCE")
    for command in (run, evaluate):
        command.add_argument("--digits", type=_digits, metavar="N", help="significant digits to show")
        command.add_argument("--json", action="store_true", help="write one line of JSON for each value")
        command.add_argument(
            "--set",
            type=_setting,
            action="append",
            default=[],
            metavar="NAME=EXPR",
            help="define a name, in place of the script's first top-level assignment to it",
        )
        command.add_argument(
            "--report", type=_page, metavar="OUT.html", help="also write the output as one page"
        )
    check = commands.add_parser("check", help="report mistakes in scripts, without running them")
    check.add_argument("files", metavar="FILE", nargs="+")
    return parser


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"fuzzylang {version('fuzzylang')}")
        parser.exit()


def _digits(text: str) -> int:
    if not (text.isdecimal() and len(text) < 3 and 1 <= int(text) <= MOST_DIGITS):
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_DIGITS}")
    return int(text)


def _setting(text: str) -> str:
    if not all(part.strip() for part in text.partition("=")):
        raise ArgumentTypeError("write NAME=EXPR, as in `--set n=100`")
    return text


def _page(text: str) -> str:
    # So that a slip such as `--report data.csv` overwrites nothing.
    if not text.lower().endswith((".html", ".htm")):
        raise ArgumentTypeError("the page's name must end in .html")
    return text
