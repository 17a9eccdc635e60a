"""Where a line break was lost. It needs no labels: adverts that kept their breaks are joined up again."""

import re
from itertools import accumulate
from pathlib import Path

from agents.cv.advert.pieces import MARKER, cleaned, gaps
from agents.cv.lang.language import detect_language

from .common import corpus, fit, save


def fit_line_breaks(folder: Path) -> None:
    signs, broken = [], []
    for advert in corpus(folder, "adverts"):
        rows = [row.strip() for row in cleaned(advert["text"]).splitlines() if row.strip()]
        rows = [row[marker.end() :] if (marker := MARKER.match(row)) else row for row in rows]
        glued = len(re.findall(r"[a-z]{2}\.[A-Z][a-z]|[a-z]{6}[A-Z][a-z]{4}", advert["text"]))
        if len(rows) < 18 or max(map(len, rows)) > 1000 or glued > 3 or detect_language(advert["text"]) != "en":
            continue
        for joint in (" ", ""):
            text, starts = joint.join(rows), set(accumulate(len(row + joint) for row in rows))
            for at, found in gaps(text):
                if not text[:at].rstrip().endswith((".", "!", "?")) and (joint or text[at - 1] != " "):
                    signs.append(found)
                    broken.append(int(at in starts))
    cut = len(signs) * 4 // 5
    said = fit(broken[:cut], signs[:cut], freedom=0.5)(signs[cut:])[:, 1] > 0.5
    right = int((said * broken[cut:]).sum())
    print(f"line breaks, held out: {right} of {sum(broken[cut:])} found, {said.sum() - right} invented")
    save("line_breaks", **vars(fit(broken, signs, freedom=0.5)))
