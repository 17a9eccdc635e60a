"""Counts how words are used in CVs and job adverts, for the health check.

    python tools/fit_trade_words.py CVS.jsonl.gz ADVERTS.jsonl.gz

Each line of both files is a JSON object with a "text". Only counts are kept, and only of what three documents share.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

TARGET = Path(__file__).parents[1] / "agents/cv/assess/health/trade_words.json.gz"
FEWEST_DOCUMENTS = 3
WORD = re.compile(r"(?<![\w'’@/.])[A-Za-z]+(?![\w@]|['’]\w|\.[a-z])")
LISTED = re.compile(
    r"(?i)(?:, |(?:experience|skills?|background|proficien\w+|knowledge|degree) (?:in|of|with) )"
    r"([a-z]+)(?=,| and | or )"
)


def fit(cvs: list[str], adverts: list[str]) -> dict[str, object]:
    documents, pairs, hyphened, opens, listed = (Counter[str]() for _ in range(5))
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for index, text in enumerate([*cvs, *adverts]):
        words, neighbours, openers, inside = set(), set(), set(), set()
        previous, small_text = None, text.lower()
        for word in WORD.finditer(text):
            lower, gap = word[0].lower(), text[previous.end() if previous else 0 : word.start()]
            words.add(lower)
            if previous and gap in (" ", "-"):
                neighbours.add(f"{previous[0].lower()} {lower}")
            if previous and previous[0].islower() and gap in (" ", ", "):
                inside.add(word[0])
            elif word[0].istitle() and re.search(r"\n|\. ", gap) and re.match(r",? [a-z\d]", text[word.end() :][:3]):
                openers.add(lower)
            previous = word
        documents.update(words)
        pairs.update(neighbours)
        hyphened.update(pair for pair in neighbours if pair.replace(" ", "-") in small_text)
        opens.update(openers)
        for form in inside:
            forms[form.lower()][form] += 1
        if index >= len(cvs):  # many CVs end in a machine-made list of keywords, so only adverts say what a skill is
            listed.update({word.lower() for word in LISTED.findall(text)})
    rows = {}
    for word, count in sorted(documents.items()):
        if count >= FEWEST_DOCUMENTS:
            capitals = Counter({form: n for form, n in sorted(forms[word].items()) if form != word})
            usual = capitals.most_common(1)[0][0] if capitals else word
            rows[word] = [count, opens[word], forms[word][word], capitals.total(), listed[word], usual]
    return {
        "words": rows,
        "pairs": {pair: n for pair, n in sorted(pairs.items()) if n >= FEWEST_DOCUMENTS},
        "hyphened": {pair: n for pair, n in sorted(hyphened.items()) if n >= 8 and n >= 0.6 * pairs[pair]},
    }


def texts(path: str) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


if __name__ == "__main__":
    fitted = json.dumps(fit(texts(sys.argv[1]), texts(sys.argv[2])), separators=(",", ":"))
    TARGET.write_bytes(gzip.compress(fitted.encode(), mtime=0))
