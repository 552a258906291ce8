"""How people spell numbers, dates and the other things in a cell.

The patterns take any digit, so they match a cell and its *shape*, in which every digit is 9.
"""

import re

MISSING_TEXT = frozenset(["", "NA", "N/A", "n/a"])
MISSING = MISSING_TEXT | {"na", "n.a.", "N.A.", "NaN", "nan", "NAN", "NULL", "null", "missing"}
TRUTHS = {"true": True, "false": False}
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z][A-Z/_\d]+[!?]|GETTING_DATA|ERROR|##+)|Err:\d{3}")

CURRENCY = "[$€£¥￥]"
UNIT = (
    rf"{CURRENCY}|[万亿千]?(?:元|美元|吨|人次|人|件|辆|台|户|亩|公顷|米|克)|[万亿]|年|岁|天|公斤|公里|小时"
    r"|[kmµμ]?g|t|[kcmµμn]?m[²³23]?|m?[lL]|km/h|m/s|[kM]?Wh?|[khM]?Pa|mmHg|°[CF]?|℃|ha|lbs?|m?s|min|h"
    r"|USD|EUR|GBP|CNY|RMB"
)
NUMBER = re.compile(
    rf"(?P<before>\(?[-+]? ?(?:(?P<currency>{CURRENCY}) ?[-+]?)?)"
    r"(?P<digits>(?:\d(?:[\d.,' ]*[\d.])?|[.,]\d+)(?:[eE][-+]?\d+)?)"
    rf"(?P<after>(?: ?(?:(?P<scale>[%‰])|(?P<unit>{UNIT})))?[-)]?)",
    re.ASCII,
)
# The digits of a number under each decimal mark. Thousands may be grouped by any other mark.
DIGITS = {
    mark: re.compile(
        rf"(?:\d*|\d{{1,3}}([{other}' ])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?", re.ASCII
    )
    for mark, other in (".,", ",.")
}
LITERAL = re.compile(
    r"\[ *[-+]?\.?\d[^\]]*\]?|(?:interval|grey|tri|trap|fuzzy|ifn) *\(.*|[-+]?[\d.,eE+-]+ *(?:±|\+/-).*"
)

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_NAME = f"(?P<name>{'|'.join(f'{month}|{month[:3]}' for month in MONTHS)}|sept)\\.?"
_YEAR, _MONTH, _DAY = r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
_TIME = (
    r"(?:(?:T| +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,9}))?)?"
    r" ?(?P<half>[AP]M)?)?"
)
DATES = [
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in [
        rf"{_YEAR}(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}{_TIME}",
        rf"{_YEAR} ?年 ?{_MONTH} ?月(?: ?{_DAY} ?[日号]?{_TIME})?",
        rf"{_YEAR}[-/M]{_MONTH}",
        rf"{_MONTH}/{_YEAR}",
        rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<middle>\d\d?)(?P=mark) ?{_YEAR}{_TIME}",
        rf"(?P<first>\d\d?)/(?P<middle>\d\d?)/(?P<last>\d\d){_TIME}",
        rf"(?P<first>\d\d)(?P<mark>[-.])(?P<middle>\d\d)(?P=mark)(?P<last>\d\d){_TIME}",
        rf"{_DAY}\.?[- /]?{_NAME}[- /]?(?P<year>\d{{4}}|\d\d){_TIME}",
        rf"{_NAME}[- ](?:{_DAY}(?:st|nd|rd|th)?,? )?{_YEAR}{_TIME}",
        rf"{_NAME}-(?P<year>\d\d)",
        rf"(?P<year>\d\d)-{_NAME}",
    ]
]

# Characters that keyboards and word processors put for plain ones. NFKC would also make 102 of 10².
_PLAIN = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("\xa0\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u200e\u200f\ufeff", ""),
    **dict.fromkeys("“”", '"'),
    "’": "'",
    "【": "[",
    "】": "]",
}


def plain_characters(text: str) -> str:
    if not text.isascii():
        for typed, plain in _PLAIN.items():
            if typed in text:
                text = text.replace(typed, plain)
    return text


def match_number(text: str) -> re.Match[str] | None:
    """The parts of a number under either decimal mark."""
    match = NUMBER.fullmatch(text)
    if not match or not any(pattern.fullmatch(match["digits"]) for pattern in DIGITS.values()):
        return None
    affixes = match["before"] + match["after"]
    one_sign = sum(map(affixes.count, "+-(")) <= 1 and ("(" in affixes) == (")" in affixes)
    return match if one_sign else None


def match_date(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in DATES)), None)
