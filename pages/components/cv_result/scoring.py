"""Where each point of the score comes from."""

import streamlit as st

from agents.cv.assess.score import score
from agents.runs.applications.cv_run import CvRun

from ..evidence import verdict_badge
from ..layout import table
from ..text import literal


def scoring_tab(run: CvRun) -> None:
    st.info(
        "This is Redraft's own measure of how clearly your CV shows what the advert asks for. It is not an employer's "
        "applicant tracking system (ATS) score, and it does not predict an interview.",
        icon=":material/info:",
    )
    lens = run.lenses[0]
    if len(run.lenses) > 1:
        lens = st.radio(
            "The score is the average of", run.lenses, format_func=lambda lens: lens.name.capitalize(), horizontal=True
        )
    result = score(run.original, run.final, run.supports, lens)
    st.markdown(
        "1. **Worth.** The requirements share 100 points. Must-haves count most, and personal traits least.\n"
        "2. **Possible.** Your original CV and your answers decide this: all of the points if it is met, half if "
        "partly, and fewer for a skill that is only listed. The total is the ceiling.\n"
        f"3. **Earned.** How much of that your new CV shows: the evidence is there ({lens.shown:.0%}), it uses the "
        f"advert's words ({lens.worded:.0%}), it is high in its job ({lens.placed:.0%}), and the summary or skills "
        f"name it ({lens.featured:.0%}). Repeating a word earns nothing. Poor reading takes off up to "
        f"{lens.reading:.0%}."
    )
    rows = [
        (
            literal(item.support.requirement.text),
            verdict_badge(item.support.verdict),
            *(f"{share * 100:.1f}" for share in (item.worth, item.possible, item.earned)),
            *(f"{part:.0%}" if item.possible else "" for part in (item.shown, item.worded, item.placed, item.featured)),
        )
        for item in result.items
    ]
    rows.append(
        ("**Total**", "", "**100**", f"**{result.ceiling * 100:.1f}**", f"**{result.value * 100:.1f}**", *[""] * 4)
    )
    columns = ["Requirement", "Verdict", "Worth", "Possible", "Earned", "Evidence", "Words", "Place", "Named"]
    table(rows, columns, "points", wide=["Requirement"])
    if result.faults:
        st.markdown("Points were taken off for reading:" + "".join(f"\n- {fault}" for fault in result.faults))
