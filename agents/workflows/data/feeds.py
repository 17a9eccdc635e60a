"""Reads a saved news feed: RSS, Atom, or a table with a column of titles. Nothing is fetched."""

import html
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from lxml import etree
from pydantic import BaseModel

from ...errors import InputError
from .cells import Order
from .grid import decoded
from .tables import read_tables

_MAX_ITEMS = 500
_FIELDS = {
    "title": ("title", "headline"),
    "date": ("pubdate", "published", "updated", "date"),
    "summary": ("description", "summary", "content", "text"),
}


class NewsItem(BaseModel):
    title: str
    date: str = ""
    summary: str = ""


def read_feed(data: bytes, filename: str, order: Order | None = None) -> list[NewsItem]:
    """The newest first."""
    if (text := decoded(data).strip()).startswith("<"):
        records = _xml_records(text, filename)
    else:
        table = read_tables(data, filename, order)[0]
        records = [{n.casefold(): str(c or "") for n, c in zip(table.columns, row, strict=True)} for row in table.rows]
    items = []
    for record in records:
        title, date, summary = (next(filter(None, map(record.get, names)), "") for names in _FIELDS.values())
        if title:
            items.append(NewsItem(title=_plain(title), date=_moment(date), summary=_plain(summary)))
    if not items:
        raise InputError(f"{filename} has no news items. Give an RSS or Atom file, or a table with a 'title' column.")
    return sorted(items, key=lambda item: item.date, reverse=True)[:_MAX_ITEMS]


def _xml_records(text: str, filename: str) -> list[dict[str, str]]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8")
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{filename} is not a whole RSS or Atom file: it breaks at line {error.lineno}.") from None
    return [
        {etree.QName(child).localname.lower(): "".join(child.itertext()) for child in item.iterchildren("{*}*")}
        for item in root.iter("{*}item", "{*}entry")
    ]


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup[:5000])).split())[:500]


def _moment(text: str) -> str:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            moment = parse(text.strip())
            return f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%d %H:%M}"
        except (ValueError, OverflowError):
            continue
    return ""
