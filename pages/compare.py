"""Runs side by side, addressed by ?run=A&run=B, or one CV against several adverts."""

import streamlit as st

from agents.runs.service import Runs
from agents.runs.views.comparison import cautions, ranking
from pages.components.comparing.choosing import chosen_runs, watch
from pages.components.comparing.details import details
from pages.components.comparing.overview import ranked_adverts, summary_table, trends
from pages.components.comparing.starting import repeat_form, several_adverts
from pages.components.identity import my_runs
from pages.components.navigation import link
from pages.components.text import literal

_LATEST = 3


def page() -> None:
    runs = my_runs()
    st.title("Compare", anchor=False)
    if st.query_params.get_all("run"):
        _comparison(runs)
        return
    if latest := runs.history(limit=_LATEST):
        chosen_runs(runs)
        if len(latest) > 1:
            link("compare", f"Compare my latest {len(latest)} runs →", run=[run.id for run in latest])
    else:
        st.markdown("Once you have some runs, you can put their scores on one chart here.")
    several_adverts(runs)


def _comparison(runs: Runs) -> None:
    asked, problem = st.session_state.get("compare_shortfall", ((), ""))
    if problem and asked == st.query_params.get_all("run"):
        st.warning(literal(problem), icon=":material/warning:")
    if not (chosen := chosen_runs(runs)):
        return
    if any(run.view.active for run in chosen):
        watch(runs, chosen)
    if order := ranking(chosen):
        ranked_adverts(chosen, order)
    st.subheader("Scores by round", anchor=False)
    for caution in cautions(chosen):
        st.warning(caution, icon=":material/balance:")
    trends(chosen)
    summary_table(chosen)
    details(chosen)
    repeat_form(runs, chosen)
