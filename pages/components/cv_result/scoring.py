"""Where each point of the score comes from."""

import streamlit as st

from agents.runs.applications.cv_run import CvRun

from ..evidence import shown_verdict, verdict_badge
from ..layout import table
from ..text import literal, points


def scoring_tab(run: CvRun) -> None:
    st.info(
        "This is Redraft's own measure of how well your CV fits the advert and how well it reads. It is not an "
        "employer's applicant tracking system (ATS) score, and it does not predict an interview.",
        icon=":material/info:",
    )
    lens = run.lenses[0]
    if len(run.lenses) > 1:
        lens = st.radio(
            "The score is the average of", run.lenses, format_func=lambda lens: lens.name.capitalize(), horizontal=True
        )
    result = run.scores[lens.name]
    st.markdown("The score has two parts, and neither makes up for the other. With a typo left in, it stays under 80.")
    st.markdown(
        f"**Match: {points(result.match)}**. The requirements share 100 points; "
        "must-haves count most. Your original CV and your answers decide what is possible: all of the points if it is "
        "met, 60% if partly, and fewer for a skill that is only listed. Your new CV earns them when the evidence is "
        f"there ({lens.shown:.0%}), plain to see ({lens.plain:.0%}) and high in its job ({lens.placed:.0%}). "
        "Repeating a word earns nothing."
    )
    rows = [
        (
            literal(item.support.requirement.text),
            verdict_badge(shown_verdict(item.support)),
            *(f"{share * 100:.1f}" for share in (item.worth, item.possible, item.earned)),
        )
        for item in result.items
    ]
    rows.append(("**Total**", "", "**100**", f"**{result.match_ceiling * 100:.1f}**", f"**{result.match * 100:.1f}**"))
    table(rows, ["Requirement", "Verdict", "Worth", "Possible", "Earned"], "points", wide=["Requirement"])
    advice = "".join(f"\n- {literal(said)}" for said in dict.fromkeys(flaw.advice for flaw in result.flaws))
    st.markdown(
        f"**Writing: {points(result.writing)}**. It starts at 100, and each finding takes a share."
        f"{advice or ' Nothing is left to mend.'}"
    )
