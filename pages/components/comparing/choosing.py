"""Which runs are compared. The address holds the choice, so a refresh or a bookmark keeps it."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from agents.runs.service import NotFound, Runs
from agents.runs.views.comparison import MOST_RUNS
from agents.runs.views.digest import Digest, digest

from ..moments import local_time
from ..reporting import errors_shown

_MOST_OFFERED = 100
_POLL_SECONDS = 1


def chosen_runs(runs: Runs) -> list[Digest]:
    asked = list(dict.fromkeys(st.query_params.get_all("run")))
    chosen = _read(runs, asked[:MOST_RUNS])
    if len(asked) > MOST_RUNS:
        st.warning(f"Up to {MOST_RUNS} runs can be compared at once, so the rest are left out.")
    if missing := len(asked[:MOST_RUNS]) - len(chosen):
        st.warning(f"Not found: {missing} of these runs. A run may have been deleted, or belong to another browser.")
    listed = {run.id: (run.title, run.model, run.created) for run in runs.history(limit=_MOST_OFFERED)}
    listed |= {run.info.id: (run.info.title, run.info.settings.label, run.info.created) for run in chosen}
    names: dict[str, str] = {}
    for run_id, (title, model, created) in reversed(listed.items()):  # oldest first, so a new run renumbers none
        name = f"{title} · {model} · {local_time(created)}"
        copies = sum(other.startswith(name) for other in names.values())
        names[run_id] = f"{name} ({copies + 1})" if copies else name
    st.session_state["compared"] = [run.info.id for run in chosen]
    st.multiselect(
        "Runs to compare",
        listed,
        format_func=names.__getitem__,
        key="compared",
        max_selections=MOST_RUNS,
        on_change=lambda: st.query_params.from_dict({"run": st.session_state["compared"]}),
        placeholder="Choose your runs",
        help=f"Your latest {_MOST_OFFERED}. To compare older ones, tick them under History.",
    )
    return chosen


@st.fragment(run_every=_POLL_SECONDS)
def watch(runs: Runs, chosen: Sequence[Digest]) -> None:
    """Draws the whole page again only when a review arrives or a run ends."""
    going = [run for run in chosen if run.view.active]
    done = len(chosen) - len(going)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(done / len(chosen), f"{done} of {len(chosen)} runs have finished. What follows may still change.")
        stopping = st.button("Stop them", icon=":material/stop_circle:", help="Each keeps its best version so far.")
    with errors_shown():
        for run in going:
            try:
                if stopping:
                    runs.stop(run.info.id)
                view = runs.view(run.info.id, run.view)
            except NotFound:
                st.rerun()
            if (view.active, len(view.reviews)) != (True, len(run.view.reviews)) and not stopping:
                st.rerun()


def _read(runs: Runs, run_ids: Sequence[str]) -> list[Digest]:
    """Reads only the events that this tab has not seen."""
    seen, views, chosen = st.session_state.get("compare_views", {}), {}, []
    for run_id in run_ids:
        with suppress(NotFound):
            views[run_id] = runs.view(run_id, seen.get(run_id))
            chosen.append(digest(runs.get(run_id), views[run_id]))
    st.session_state["compare_views"] = views
    return chosen
