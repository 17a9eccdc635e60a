"""Moving averages, MACD, KDJ and money flow, and what they show in plain sentences."""

import pandas as pd

from .tables import Table

AVERAGES = (5, 20, 60)
_MONTH = 20  # trading days


def indicators(prices: Table) -> pd.DataFrame:
    """A row per day. An indicator is NaN until there are days enough, and absent without the columns it needs."""
    frame = pd.DataFrame(prices.rows, columns=prices.columns).set_index("date").astype(float).dropna(axis=1, how="all")
    close = frame["close"]
    for days in AVERAGES:
        frame[f"ma{days}"] = close.rolling(days).mean()
    fast, slow = (close.ewm(span=span, adjust=False, min_periods=span).mean() for span in (12, 26))
    frame["macd"] = fast - slow
    frame["signal"] = frame["macd"].ewm(span=9, adjust=False, min_periods=9).mean()
    if {"high", "low"} <= set(frame):
        lowest, highest = frame["low"].fillna(close).rolling(9).min(), frame["high"].fillna(close).rolling(9).max()
        position = (100 * (close - lowest) / (highest - lowest)).mask(highest == lowest, 50)
        frame["k"] = _smoothed(position)
        frame["d"] = _smoothed(frame["k"])
        frame["j"] = 3 * frame["k"] - 2 * frame["d"]
    return frame


def _smoothed(values: "pd.Series[float]") -> "pd.Series[float]":
    """Two thirds of the day before and one third of today, starting from 50."""
    start = pd.concat([pd.Series([50.0]), values], ignore_index=True).ewm(alpha=1 / 3, adjust=False, ignore_na=True)
    return pd.Series(start.mean().to_numpy()[1:], index=values.index).where(values.notna())


def technical_facts(frame: pd.DataFrame) -> list[str]:
    """Comparisons are made here, as a small model cannot be trusted to compare two numbers."""
    last, recent = frame.iloc[-1].dropna(), frame["close"].tail(_MONTH)
    close = last["close"]
    change = 100 * (close / recent.iloc[0] - 1)
    facts = [
        f"The last close, on {frame.index[-1]}, was {_price(close)}.",
        f"Over the last {len(recent)} days the price {'rose' if change >= 0 else 'fell'} {abs(change):.1f}%. "
        f"Its lowest close (support) was {_price(recent.min())} and its highest (resistance) {_price(recent.max())}.",
    ]
    for days in AVERAGES:
        if (average := last.get(f"ma{days}")) is None:
            facts.append(f"The {days}-day average is unknown: too few days.")
        else:
            facts.append(f"The close is {_side(close, average)} the {days}-day average of {_price(average)}.")
    if "signal" in last:
        side = _side(last["macd"], last["signal"])
        momentum = {"above": "rising", "below": "fading"}.get(side, "flat")
        facts.append(f"MACD is {last['macd']:.2f}, {side} its signal of {last['signal']:.2f}: momentum is {momentum}.")
    else:
        facts.append("MACD is unknown: too few days.")
    if "k" in last:
        zone = "overbought" if last["k"] > 80 else "oversold" if last["k"] < 20 else "neutral"
        facts.append(f"KDJ is {zone}: K {last['k']:.0f}, D {last['d']:.0f}, J {last['j']:.0f}.")
    else:
        facts.append("KDJ is unknown: it needs highs and lows for nine days.")
    return facts


def money_flow_facts(frame: pd.DataFrame) -> list[str]:
    """Empty without volumes."""
    if "volume" not in frame:
        return []
    moves, volume = frame["close"].diff().tail(_MONTH), frame["volume"].tail(_MONTH)
    if not (moved := volume[moves.fillna(0) != 0].sum()):
        return []
    share = 100 * volume[moves > 0].sum() / moved
    lead = "buyers led" if share > 55 else "sellers led" if share < 45 else "buyers and sellers were balanced"
    return [
        f"Average daily volume over the last {len(volume)} days was {volume.mean():,.0f} shares.",
        f"Days when the price rose carried {share:.0f}% of the volume: {lead}.",
    ]


def _side(value: float, other: float) -> str:
    return "level with" if abs(value - other) < 1e-9 else "above" if value > other else "below"


def _price(value: float) -> str:
    return f"{value:.2f}" if value >= 1 else f"{value:.4f}"
