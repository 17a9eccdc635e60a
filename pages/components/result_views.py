"""Results that are not text: a conversation, a web page, a cleaned table and pictures."""

import base64
from typing import Any

import streamlit as st

from agents.engine.person import PERSON
from agents.engine.review import version_text
from agents.runs.views.view import RunView
from agents.workflows.nodes import RouterSpec, walk
from agents.workflows.parts import label_for
from agents.workflows.spec import WorkflowSpec

from .page_preview import page_preview
from .table_views import cleaned_table
from .text import literal, points

_JPEG = "data:image/jpeg;base64,"


class DoesNotFit(Exception):
    """A built workflow may ask for a view without writing what the view shows."""


def conversation_view(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    team = next((node for _, node in walk(spec.flow) if isinstance(node, RouterSpec) and node.hands_over), None)
    if not view.values.get("messages"):
        raise DoesNotFit
    titles = {node.name: getattr(node, "title", "") or label_for(node.name) for _, node in walk(spec.flow)}
    members = [route.step.name for route in team.routes] if team else []
    holder = team.fallback if team else ""
    for message in view.values["messages"]:
        speaker = message["agent"]
        if speaker in members and speaker != holder:
            st.caption(f":material/swap_horiz: {literal(titles[holder])} handed over to {literal(titles[speaker])}")
            holder = speaker
        with st.chat_message(speaker, avatar=":material/face:" if speaker == PERSON else ":material/support_agent:"):
            st.markdown(f"**{literal('You' if speaker == PERSON else titles.get(speaker, speaker))}**")
            st.text(message["text"])
    with st.container(horizontal=True):
        for name in members:
            if team and name == view.values.get(team.output):
                st.badge(f"{literal(titles[name])} holds the conversation", color="green", icon=":material/forum:")
            else:
                st.badge(literal(titles[name]), color="gray")


def page_view(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    if not isinstance(output, str):
        raise DoesNotFit
    versions = {"Best version": output} | {
        f"Round {number} (score {points(entry.review.score)})": version_text(entry.version)
        for number, entry in enumerate(view.reviews)
    }
    chosen = st.pills("Version", versions, default="Best version", required=True, label_visibility="collapsed")
    page_preview(html := versions[chosen or "Best version"])
    st.download_button(
        "Download the page", html, "page.html", "text/html", on_click="ignore", icon=":material/download:"
    )
    for fault in next((entry.review.gaps for entry in view.reviews if entry.version == html), ()):
        st.warning(literal(fault), icon=":material/rule:")
    with st.expander("Its HTML"):
        st.code(html, language="html", wrap_lines=True)


def table_view(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    try:
        cleaned_table(*(view.values[key] for key in ("csv", "changes", "left", "rules")))
    except (KeyError, TypeError, ValueError, AttributeError):
        raise DoesNotFit from None


def jpeg_in(version: Any) -> bytes | None:
    """Only a picture that the run holds itself is shown, never one at an address."""
    image = version.get("image") if isinstance(version, dict) else None
    try:
        data = (
            base64.b64decode(image.removeprefix(_JPEG)) if isinstance(image, str) and image.startswith(_JPEG) else b""
        )
    except ValueError:
        return None
    return data if data.startswith(b"\xff\xd8") else None


def pictures_view(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    if not (best := jpeg_in(view.values.get("picture"))):
        raise DoesNotFit
    st.subheader("Best picture", anchor=False)
    st.image(best, width=420)
    st.download_button("Download it", best, "picture.jpg", "image/jpeg", on_click="ignore", icon=":material/download:")
    st.subheader("Every try", anchor=False)
    gallery = st.grid(4, min_column_width=180)
    for number, entry in enumerate(view.reviews, start=1):
        if image := jpeg_in(entry.version):
            with gallery.container(border=True, height="stretch", gap="xsmall"):
                st.image(image, width="stretch")
                st.markdown(f"**Try {number}** · score {points(entry.review.score)}")
                st.caption(literal("\n".join(entry.review.gaps) or "It shows all that was asked for."))
