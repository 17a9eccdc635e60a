"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from ..model import Document
from ..plain import repaired
from .html import read_markup
from .limits import check_length
from .text import decode, unwrapped

_TAG = r"/?(?:a|b|i|u|p|br|hr|em|strong|div|span|font|center|img|small|sub|sup|h\d|ul|ol|li|table|t[rdh]|style)\b|!--"
_LESS = "\ufdd0"  # stands in for a "<" that opens no tag


def read(data: bytes) -> Document:
    text = "\n".join(unwrapped(repaired(decode(data))).splitlines())
    check_length(len(text))
    if front := re.match(r"---\n((?:[\w-]+:.*\n|[ -] .*\n)+)---\n", text):
        details = re.findall(r"(?m)^(?:name|author|email|phone): *[\"']?(.+?)[\"']?$", front[1])
        text = "\n\n".join([*(detail for detail in details if detail not in text[front.end() :]), text[front.end() :]])
    text = re.sub(rf"(?i)(?<!\\)<(?!{_TAG}|[^\s<>]+[@:])", _LESS, text)  # "List<String>" is text
    text = re.sub(r"(?m)^(\d{3,})\.", r"\1\\.", text)  # a year does not number a list
    text = re.sub(r"(?m)^:\s+", "", text)  # definition lists
    # Each typed line stays a line: people put a title, an employer and dates under one another.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable(["code", "fence"])
    return read_markup(parser.render(re.sub(r"(?m)^ *```+\w* *$", "", text)).replace(_LESS, "&lt;"), "md")
