"""The words by which rows around a table give themselves away."""

import re

from fuzzylang.files.spelling import UNIT

_NOTE_WORDS = (
    r"notes?|sources?|data sources?|remarks?|units?|quelle|(?:资料|数据)?来源|备?注释?|说明|单位|制表人?"
)
# XlsxWriter takes text in <r> for its own markup.
MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta|r>)", re.IGNORECASE)
DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n|$)', re.IGNORECASE)  # tells Excel the delimiter
DATE_NAME = re.compile(r"date|datum|日期|时间", re.IGNORECASE)
NOTE = re.compile(rf"[(（]?(?:{_NOTE_WORDS}) ?\d* ?[:：]|```|# ", re.IGNORECASE)
TITLE = re.compile(r"(?:table|tab\.|附?表) ?\d|.*[:：]$", re.IGNORECASE)
PHRASE = re.compile(r"(?:\S+ +){3}|.*，|[\u4e00-\u9fff\d]{10}")  # which may still be a long name
SENTENCE = re.compile(r"[*†※①-⑨] |\d\) |(?:\S+ +){7}|.*[:：。]|(?:\S+ +){3}.*\.$")
UNIT_LABEL = re.compile(
    rf"[(（\[].*[)）\]]|:?[-–—/]+:?|[%‰]|{UNIT}|单位|(?:unit|yr|year|day|hour|ton|tonne|person|dollar|euro|percent)s?",
    re.IGNORECASE,
)
SUBTOTAL = re.compile(r"小\s*计|sub-?total|zwischensumme", re.IGNORECASE)  # may stand beside a group's name
SUMMARY = re.compile(
    r"(?:(?P<sum>(?:grand )?totals?|sum|summe|gesamt|[合总共]\s*计|总和|全\s*国)"
    r"|mean|average|avg|平均[值数]?|均值)[:：]?",
    re.IGNORECASE,
)
