"""What the agents said, turn by turn."""

from html import escape

import streamlit as st

from agents.runs.views.view import RunView, StepView

from .text import literal

_MOST_STEPS_SHOWN = 60
_ICONS = {"Tailor": "edit", "Truth check": "verified_user", "Reading your CV": "description"}


def conversation(view: RunView) -> None:
    steps = [step for step in view.steps if step.text or step.notices or (view.active and not step.done)]
    if len(steps) > _MOST_STEPS_SHOWN:
        st.caption(f"The last {_MOST_STEPS_SHOWN} of {len(steps)} steps.")
    for step in steps[-_MOST_STEPS_SHOWN:]:
        icon = _ICONS.get(step.title, "rate_review" if "[" in step.address else "checklist")
        with st.chat_message(step.title, avatar=f":material/{icon}:"), st.container(gap="xsmall"):
            _turn(step, view)


def _turn(step: StepView, view: RunView) -> None:
    in_round = f" :gray[· round {step.round}]" if "[" in step.address and (view.reviews or view.active) else ""
    st.markdown(f"**{literal(step.title)}**{in_round}")
    for notice in step.notices[:-1] if step.progress is not None else step.notices:
        st.caption(literal(notice))
    if step.progress is not None and view.active:
        st.progress(min(max(step.progress, 0.0), 1.0), literal(step.notices[-1]))
    if step.text:
        rows = (
            f'<span class="point">• {escape(row[2:])}</span>' if row.startswith("- ") else escape(row) + "\n"
            for row in step.text.strip().splitlines()
        )
        st.html(f'<div class="said">{"".join(rows)}</div>')
