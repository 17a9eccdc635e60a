"""Starting several runs at once: one CV for several adverts, or repeats of a run."""

from collections.abc import Sequence

import streamlit as st

from agents.documents.read import read_document
from agents.errors import InputError
from agents.runs.applications.batches import Batch, repeat, start_for_adverts
from agents.runs.applications.cv_start import CvOptions
from agents.runs.service import Runs
from agents.runs.views.comparison import MOST_RUNS, uses_llm
from agents.runs.views.digest import Digest, cost_words

from ..cv_inputs import cv_input
from ..model_choice import destination, keys_for, model_picker
from ..navigation import go_to
from ..reporting import errors_shown
from ..text import literal
from . import run_picker

_SECONDS_EACH = 15 * 60


def several_adverts(runs: Runs) -> None:
    st.header("One CV, several adverts", anchor=False)
    st.markdown("Get a tailored CV for each advert, the jobs ranked by fit, and the gaps that they share.")
    left, right = st.columns(2, border=True)
    with left:
        cv = cv_input(runs)
    with right:
        st.subheader("The job adverts", anchor=False)
        files = st.file_uploader(f"Upload up to {MOST_RUNS} adverts", accept_multiple_files=True, key="advert_files")
        pasted = _pasted()
    with st.expander("Settings", icon=":material/settings:"):
        models = model_picker("adverts")
    if st.button("Rank these jobs", key="main-action", type="primary", icon=":material/play_arrow:"):
        with errors_shown():
            if len(files) > MOST_RUNS:
                raise InputError(f"Give up to {MOST_RUNS} adverts at a time. You have given {len(files)} files.")
            adverts = [(file.name, _read(file.name, file.getvalue())) for file in files] + pasted
            settings = models.settings(_SECONDS_EACH)
            _open(start_for_adverts(runs, cv.text, adverts, CvOptions(), settings, models.keys, cv.headings, cv.upload))
    st.caption(models.destination)


def repeat_form(runs: Runs, chosen: Sequence[Digest]) -> None:
    places = [place for place, run in enumerate(chosen) if uses_llm(run) and run.view.status == "finished"]
    if not places:
        return
    with st.expander("Repeat a run, to see how much its score varies", icon=":material/repeat:"):
        if len(chosen) == MOST_RUNS:
            st.markdown(f"The chart holds {MOST_RUNS} runs. Take some out to make room.")
            return
        run, room = run_picker("Run to repeat", chosen, places), MOST_RUNS - len(chosen)
        times = st.number_input("How many more times", 1, room, min(3, room))
        st.caption(
            literal(
                f"Each repeat starts as this run did, with {run.info.settings.label}. "
                f"This one used {run.view.usage.tokens:,} tokens (cost {cost_words(run.view.usage.cost)}). "
            )
            + f" {destination(*run.info.settings.roles.values())}"
        )
        if st.button("Repeat it", type="primary"):
            with errors_shown():
                _open(repeat(runs, run.info.id, times, keys_for(run.info.settings)), [run.info.id for run in chosen])


def _pasted() -> list[tuple[str, str]]:
    count = st.session_state.setdefault("advert_boxes", 2)
    pasted = [
        (f"Advert {number}", st.text_area(f"Or paste advert {number}", key=f"advert_{number}", persist_state="session"))
        for number in range(1, count + 1)
    ]
    if count < MOST_RUNS:
        st.button(
            "Paste another", icon=":material/add:", on_click=lambda: st.session_state.update(advert_boxes=count + 1)
        )
    return pasted


def _read(name: str, data: bytes) -> str:
    try:
        return read_document(data, name).text
    except InputError as error:
        raise InputError(f"{name}: {error} Nothing was started.") from None


def _open(batch: Batch, beside: Sequence[str] = ()) -> None:
    run_ids = [*beside, *batch.started]
    st.session_state["compare_shortfall"] = run_ids, batch.problem
    go_to("compare", run=run_ids)
