"""A writing score, and the findings behind it."""

from collections.abc import Sequence

import streamlit as st

from agents.cv.assess.health import findings
from agents.cv.assess.writing import writing_score
from agents.cv.describe import shortened
from agents.cv.model import Cv, Flaw

from .text import counted, literal, points

_MOST_FINDINGS = 6
_EXAMPLES = 3
_BADGES = {3: ":red-badge[Mend before sending]", 2: ":orange-badge[Will be noticed]", 1: ":gray-badge[Polish]"}


def health_report(cv: Cv, flaws: Sequence[Flaw]) -> None:
    st.subheader(f"Writing: {points(writing_score(flaws))} of 100", anchor=False)
    found = findings(flaws)
    if not found:
        st.success("Nothing was found to mend.", icon=":material/check_circle:")
    for finding in found[:_MOST_FINDINGS]:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{finding.title}** {_BADGES[finding.flaws[0].weight]}")
            _list(cv, finding.flaws[:_EXAMPLES])
            if more := finding.flaws[_EXAMPLES:]:
                with st.expander(f"{len(more)} more like this", type="compact"):
                    _list(cv, more)
    if rest := found[_MOST_FINDINGS:]:
        with st.expander(counted(len(rest), "smaller matter")):
            for finding in rest:
                st.markdown(f"**{finding.title}**")
                _list(cv, finding.flaws)
    only_english = "" if cv.language == "en" else " Spelling and wording are checked in English only."
    st.caption(f"The check can miss things, so read your CV once more before you send it.{only_english}")


def _list(cv: Cv, flaws: Sequence[Flaw]) -> None:
    """Advice that is the same for several lines is given once."""
    by_advice: dict[str, list[str]] = {}
    for flaw in flaws[:50]:
        by_advice.setdefault(flaw.advice, []).extend(_excerpt(cv, flaw))
    for advice, excerpts in by_advice.items():
        st.markdown("  \n".join([literal(advice), *(f":gray[“{literal(excerpt)}”]" for excerpt in excerpts)]))


def _excerpt(cv: Cv, flaw: Flaw) -> list[str]:
    if not (line := cv.line(flaw.line or "")):
        return []
    start = line.text.rfind(" ", 0, max(0, line.text.find(flaw.quote) - 40)) + 1
    return [("… " if start else "") + shortened(line.text[start:], 110)]
