"""Saving, duplicating, exporting and deleting the draft."""

import copy
from itertools import count

import streamlit as st

from agents.errors import InputError
from agents.workflows.editing.tree import as_key, unused
from agents.workflows.editing.verdict import Verdict, examine
from agents.workflows.spec import WorkflowSpec, dump_spec, spec_from

from ..identity import my_runs
from .bench import Bench
from .drafts import work_on

_LONGEST_NAME = 50


def keeping_buttons(bench: Bench, verdict: Verdict) -> None:
    st.button("Save", on_click=bench.later, args=(_save, bench), type="primary", icon=":material/save:")
    st.button("Undo", on_click=bench.later, args=(bench.undo,), disabled=not bench.earlier, icon=":material/undo:")
    with st.popover("More"):
        st.download_button(
            "Export as YAML",
            dump_spec(verdict.spec) if verdict.spec else "",
            f"{verdict.spec.name if verdict.spec else 'workflow'}.yaml",
            "application/yaml",
            on_click="ignore",
            disabled=not verdict.spec,
            help=None if verdict.spec else "Mend the marked fields first.",
            type="tertiary",
            icon=":material/download:",
        )
        actions = [("Duplicate", "content_copy", _duplicate), ("Open another", "folder_open", lambda _: work_on(None))]
        for label, icon, action in actions + [("Delete", "delete", _delete)] * bool(bench.saved_as):
            st.button(label, on_click=bench.later, args=(action, bench), type="tertiary", icon=f":material/{icon}:")


def retitle(bench: Bench, title: str) -> None:
    """Until it is saved, the short name follows the title."""
    bench.draft["title"] = title
    if not bench.saved_as and (name := as_key(title.lower().replace(".", " ")).replace("_", "-").strip("-")):
        bench.draft["name"] = name[:_LONGEST_NAME]


def _spec(bench: Bench) -> WorkflowSpec:
    if spec := examine(bench.draft).spec:
        return spec
    raise InputError("Not saved yet: mend the marked fields first. Your work is still here.")


def _save(bench: Bench) -> None:
    runs, spec = my_runs(), _spec(bench)
    saved, news = {other.name: other for other in runs.workflows()}, "Saved. It is also under Workflows."
    # Only the workflow that was opened is ever replaced, and only if it is still as it was then.
    if bench.saved_as in saved and bench.kept and saved[bench.saved_as] not in (spec, spec_from(bench.kept)):
        bench.saved_as = None
        bench.refusal = "This workflow was changed in another tab. That version is kept, and yours is saved as a copy."
    others = [other for other in saved.values() if other.name != bench.saved_as]
    name = unused(spec.name, {other.name for other in others}, "-")
    titles = {other.title for other in others}
    title = next(t for n in count(1) if (t := spec.title if n == 1 else f"{spec.title[:290]} ({n})") not in titles)
    runs.save_workflow(spec.model_copy(update={"name": name, "title": title}))
    bench.draft["title"] = title
    if bench.saved_as and bench.saved_as != name:
        runs.delete_workflow(bench.saved_as)
    for draft in (bench.draft, *(draft for draft, _ in bench.earlier)):
        draft["name"] = name
    bench.saved_as, bench.kept, bench.news = name, copy.deepcopy(bench.draft), news


def _duplicate(bench: Bench) -> None:
    twin = Bench(copy.deepcopy(bench.draft), section=bench.section, selected=bench.selected)
    retitle(twin, f"{bench.draft['title']} (copy)")
    work_on(twin)
    twin.news = f"This is a copy. Save it to keep it. {twin.news}"


def _delete(bench: Bench) -> None:
    if bench.saved_as:
        my_runs().delete_workflow(bench.saved_as)
    bench.saved_as, bench.kept = None, None
    bench.news = "Deleted from your workflows. It is still open here, and Save brings it back."
