"""What a workflow gives back, and how that is shown."""

from functools import partial

import streamlit as st

from agents.workflows.editing.tree import Data, as_key, unused
from agents.workflows.editing.variables import RESULT, available
from agents.workflows.spec import WorkflowSpec

from .forms import Form
from .widgets import Slot


def result_form(form: Form) -> None:
    draft = form.bench.draft
    output, field = draft["output"], WorkflowSpec.model_fields["output"]
    chosen = list(output.values()) if isinstance(output, dict) else [output] if output else []
    names = {variable.name: variable.name for variable in reversed(available(draft, RESULT))}
    for name, value in output.items() if isinstance(output, dict) else ():
        form.line(Slot((*RESULT, name), f"Heading for {value}", name, partial(_rename, draft, name)), as_key)
    form.some_of(Slot(RESULT, field.title or "", chosen, partial(_choose, draft), field.description), names)
    form.fields(WorkflowSpec, draft, (), ["view"])
    st.caption("If the steps do not write what that view shows, the result is shown as text.")


def _choose(draft: Data, chosen: list[str]) -> None:
    old = draft["output"]
    named = {name: value for name, value in old.items() if value in chosen} if isinstance(old, dict) else {}
    for value in chosen:
        if value not in named.values():
            named[unused(value.split(".")[-1], named)] = value
    draft["output"] = named if len(chosen) > 1 else "".join(chosen)


def _rename(draft: Data, old: str, new: str) -> None:
    new = unused(new or old, draft["output"].keys() - {old})
    draft["output"] = {new if name == old else name: value for name, value in draft["output"].items()}
