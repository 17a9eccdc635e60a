"""Steps of the stock report. Figures come from code; the model only puts them into words."""

from typing import Any

from pydantic import BaseModel

from ...engine import Context, Step
from ..data.figures import MARK, with_unsupported_marked
from ..data.tables import Table

_UNKNOWN = "Unknown: not supplied."
_DISCLAIMER = "This is not financial advice. It was written by a language model from the data supplied."
_WIDEST_MOVE = 0.5  # of the last close, for a price level to be believable


class Market(BaseModel):
    facts: str
    close: float | None
    has_volume: bool


class Analysis(BaseModel):
    fundamentals: str
    technicals: str
    money_flow: str
    news: str
    risks: str
    advice: str
    entry: float
    target: float
    stop: float


def market_facts(prices: Table | None, notes: str, context: Context) -> dict[str, Any]:
    """Work out averages, MACD, KDJ and money flow from 'prices', and set them beside 'notes', as 'market'."""
    from ..data.indicators import indicators, money_flow_facts, technical_facts
    from ..data.prices import price_table

    technicals, flow, close = [], [], None
    if prices:
        frame = indicators(price_table(prices))
        technicals, flow, close = technical_facts(frame), money_flow_facts(frame), float(frame["close"].iloc[-1])
    parts = {"Notes": notes.strip(), "Prices": "\n".join(technicals), "Money flow": "\n".join(flow)}
    context.say(facts := "\n\n".join(f"{title}:\n{text or _UNKNOWN}" for title, text in parts.items()))
    return {"market": Market(facts=facts, close=close, has_volume=bool(flow))}


def compose_report(company: str, notes: str, market: Market, analysis: Analysis, context: Context) -> dict[str, Any]:
    """Set 'analysis' out as 'report', calling what was not supplied unknown and marking figures not in the data."""
    priced, noted = market.close is not None, bool(notes.strip())
    sources = f"{company}\n{market.facts}"
    levels = f"{analysis.entry} {analysis.target} {analysis.stop}" if priced else ""

    def section(text: str, supplied: bool = True, also: str = "") -> str:
        return with_unsupported_marked(text.strip(), f"{sources}\n{also}") if supplied and text.strip() else _UNKNOWN

    sections = {
        "Fundamentals": section(analysis.fundamentals, noted),
        "Technicals": section(analysis.technicals, priced),
        "Money flow": section(analysis.money_flow, market.has_volume),
        "News": section(analysis.news, noted),
        "Risks": section(analysis.risks, also=levels),
        "Advice": section(analysis.advice, priced or noted, levels),
        "Entry, target and stop": _levels(analysis, market.close),
    }
    report = "\n\n".join([company, *(f"{title}\n{text}" for title, text in sections.items()), _DISCLAIMER])
    context.say(f"Figures that are not in the data: {report.count(MARK) or 'none'}.")
    return {"report": report}


def _levels(analysis: Analysis, close: float | None) -> str:
    if close is None:
        return _UNKNOWN
    entry, target, stop = analysis.entry, analysis.target, analysis.stop
    text = f"Entry {entry:g}, target {target:g}, stop {stop:g}."
    if any(abs(level / close - 1) > _WIDEST_MOVE for level in (entry, target, stop)):
        return f"{text} Do not rely on these: they are far from the last close of {close:g}."
    if not (stop < entry < target or target < entry < stop):
        return f"{text} Do not rely on these: the entry should lie between the stop and the target."
    return f"{text} These are the analyst's opinion."


STEPS = [
    Step(market_facts, writes="market", title="Work out the indicators", thread=True),
    Step(compose_report, writes="report", title="Check the figures"),
]
