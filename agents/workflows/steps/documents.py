"""Steps that answer a question from uploaded documents."""

import re
from typing import Any

from ...cv.lang.language import detect_language
from ...cv.lang.words import content_words
from ...engine import Context, Step, Tool
from ...errors import ModelError
from ..data.feeds import NewsItem
from ..data.figures import with_unsupported_marked
from ..data.retrieval import Index, Passage, language_of, split_passages

_NOTHING_FITS = "Nothing in the documents answers this question."
_CITATION = re.compile(r" ?\[(\d{1,4}(?:, ?\d{1,4})*)\]")
_LATEST_ITEMS = 3


def retrieve(question: str, documents: list[Passage], context: Context, query: str = "") -> dict[str, Any]:
    """Find the 'passages' of 'documents' that best fit 'question', by their words and their meaning."""
    from ...models import small

    passages = split_passages(documents)
    multilingual = {language_of(passages), detect_language(question)} != {"en"}
    try:
        models = small.load(context.notice, multilingual=multilingual)
    except ModelError as error:
        context.notice(f"{error} Searching by words alone.")
        models = None
    context.say(f"Searching {len(passages):,} passages. ")
    found = Index(passages, models, multilingual).search(question, query)
    context.say(f"Found {len(found)}." if found else "None fits.")
    return {"passages": found}


def number_passages(passages: list[Passage]) -> dict[str, Any]:
    """Number the 'passages' so that an agent can cite them, as 'sources'."""
    return {"sources": "\n\n".join(f"[{n}] {passage.text}" for n, passage in enumerate(passages, start=1)) or "None."}


def check_citations(
    question: str,
    passages: list[Passage],
    context: Context,
    reply: str = "",
    tool_calls: list[dict[str, Any]] | None = None,
) -> dict[str, Any]:
    """Make 'reply' the 'answer', with each passage that it rests on in 'citations'."""
    news = [call["result"] for call in tool_calls or () if call["tool"] == "latest_news" and "result" in call]
    if not reply or re.match(r"\W*not[ _]found", reply, re.IGNORECASE):
        context.say(_NOTHING_FITS)
        return {"answer": _NOTHING_FITS, "citations": [], "news": []}
    cited: set[int] = set()

    def real_ones(found: re.Match[str]) -> str:
        numbers = [number for number in map(int, found[1].split(",")) if 1 <= number <= len(passages)]
        cited.update(numbers)
        return "".join(f" [{number}]" for number in numbers)

    answer = _CITATION.sub(real_ones, reply).strip()
    # Small models leave citations out or cite the first passage, so the wording is checked too.
    if (closest := _closest(answer, question, passages, news, cited)) is not None:
        answer, cited = f"{_CITATION.sub('', answer)} [{closest}]", {closest}
    answer = with_unsupported_marked(answer, "\n".join([question, *news, *(passage.text for passage in passages)]))
    context.say(answer)
    citations = [{"number": number, **passages[number - 1].model_dump()} for number in sorted(cited)]
    return {"answer": answer, "citations": citations, "news": news}


def _closest(answer: str, question: str, passages: list[Passage], news: list[str], cited: set[int]) -> int | None:
    """The passage with most of the answer's words, if there is no citation or it is plainly to another."""
    language = detect_language(answer)
    words = set(content_words(_CITATION.sub("", answer), language))
    words = words - set(content_words(question, language)) or words

    def shared(*texts: str) -> int:
        return len(words & set(content_words("\n".join(texts), language)))

    counts = [shared(passage.text) for passage in passages]
    already = shared(*news, *(passages[number - 1].text for number in cited))
    # A right citation may share few words with a paraphrase, so only a near copy of another passage overrules it.
    plainly = not cited or (max(counts) >= max(2, 0.75 * len(words)) and 3 * already <= max(counts))
    return counts.index(max(counts)) + 1 if counts and plainly and max(counts) > already else None


def latest_news(feed: list[dict[str, str]], topic: str = "") -> str:
    """Look up the latest items in the news feed. Leave the topic empty for all of them."""
    items = [NewsItem.model_validate(item) for item in feed]
    language = detect_language(" ".join(item.title for item in items))
    wanted = set(content_words(topic, language))
    fitting = [item for item in items if wanted & set(content_words(f"{item.title} {item.summary}", language))]
    lines = [f"{item.date[:10]} {item.title}. {item.summary}".strip() for item in (fitting or items)[:_LATEST_ITEMS]]
    return "\n".join(lines) or "No news feed was given."


STEPS = [
    Step(retrieve, writes="passages", title="Search the documents", thread=True),
    Step(number_passages, writes="sources", title="Prepare the passages"),
    Step(check_citations, writes=("answer", "citations", "news"), title="Check the citations"),
]
TOOLS = [Tool(latest_news, reads=["feed"])]
