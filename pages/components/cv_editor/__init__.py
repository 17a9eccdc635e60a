"""The CV as a page that can be edited line by line. The browser sets all of its text as text."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import streamlit as st
from pydantic import ValidationError

from agents.errors import RedraftError
from agents.runs.applications.editing import Action


@cache
def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def cv_editor(key: str, data: Mapping[str, object], perform: Callable[[Action], str]) -> None:
    """`perform` says what it did. The browser sends one action at a time, and waits for the receipt."""

    def on_action() -> None:
        if not isinstance(sent := st.session_state[key].get("action"), dict):
            return
        try:
            receipt = {"said": perform(Action.model_validate(sent))}
        except RedraftError as error:
            receipt = {"error": str(error)}
        except ValidationError:
            receipt = {"error": "That could not be read, so nothing was done. Reload the page."}
        st.session_state[f"{key}-receipt"] = receipt | {"token": sent.get("token")}

    editor = st.components.v2.component("redraft_editor", css=_asset("editor.css"), js=_asset("editor.js"))
    editor(key=key, data={**data, "receipt": st.session_state.get(f"{key}-receipt")}, on_action_change=on_action)
