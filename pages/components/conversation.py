"""What the agents said, turn by turn."""

from html import escape

import streamlit as st

from agents.runs.views.view import RunView, StepView

_MOST_STEPS_SHOWN = 60
_VOICES = 6  # colours in layout.css


def conversation(view: RunView) -> None:
    steps = [step for step in view.steps if step.text or step.notices or (view.active and not step.done)]
    if len(steps) > _MOST_STEPS_SHOWN:
        st.caption(f"The last {_MOST_STEPS_SHOWN} of {len(steps)} steps.")
    speakers = list(dict.fromkeys(step.title for step in view.steps))
    # One element, as each that a live view sends costs more than making its words.
    if turns := [_turn(step, view, speakers.index(step.title) % _VOICES) for step in steps[-_MOST_STEPS_SHOWN:]]:
        st.html("".join(turns))


def _turn(step: StepView, view: RunView, voice: int) -> str:
    in_round = f" <small>· round {step.round}</small>" if step.in_loop and (view.reviews or view.active) else ""
    notices = step.notices if step.progress is None or view.active else step.notices[:-1]
    parts = [f"<div><b>{escape(step.title)}</b>{in_round}</div>"]
    parts += [f"<small>{escape(notice)}</small>" for notice in notices]
    if step.progress is not None and view.active:
        parts.append(f'<progress value="{step.progress:.3f}" aria-label="{escape(step.notices[-1])}"></progress>')
    if step.text:
        rows = (
            f'<span class="point">• {escape(row[2:])}</span>' if row.startswith("- ") else escape(row) + "\n"
            for row in step.text.strip().splitlines()
        )
        parts.append(f'<div class="said">{"".join(rows)}</div>')
    avatar = f'<span class="voice-{voice}" aria-hidden="true">{escape(step.title[:1])}</span>'
    return f'<article class="turn">{avatar}<div>{"".join(parts)}</div></article>'
