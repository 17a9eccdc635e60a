"""Streamlit's entry point. `st.App` makes a deep link pass through here even on a freshly started server."""

import streamlit as st
from starlette.middleware import Middleware
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.components import identity, shell


def main() -> None:
    shell.show()


if get_script_run_ctx(suppress_warning=True):
    main()  # a host that runs this file as a plain script
else:
    app = st.App(main, middleware=[Middleware(identity.VisitorCookie)], lifespan=identity.lifespan)
