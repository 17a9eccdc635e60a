import pytest
from streamlit.testing.v1 import AppTest

from pages.components import downloads


def script():
    import streamlit as st

    from agents.cv.parse.structure import parse_cv
    from pages.components.downloads import cv_downloads

    cv = parse_cv(
        f"Tom Reed\n\nEXPERIENCE\nChef, The Oak (2016 - 2019)\n- Baked {st.session_state.get('n', 1)} loaves."
    )
    cv_downloads(cv, cv, None, "cv")


@pytest.fixture
def made(monkeypatch):
    """The template of each set of files that was made."""
    templates, export_all = [], downloads.export_all

    def counted(*arguments, **options):
        templates.append(options["template"])
        return export_all(*arguments, **options)

    monkeypatch.setattr(downloads, "export_all", counted)
    return templates


def test_files_are_made_again_only_when_a_choice_changes(made):
    app = AppTest.from_function(script, default_timeout=60).run().run()
    labels = [button.label for button in app.get("download_button")]
    assert labels == ["Download Word", "Download PDF", "Markdown", "Text", "JSON Resume"]
    assert "The PDF has 1 page." in app.caption[0].value
    app.radio(key="cv-template").set_value("classic").run()
    app.radio(key="cv-template").set_value("modern").run()
    app.button(key="cv-preview").click().run()
    assert not app.exception
    assert made == ["modern", "classic"]


def test_a_session_keeps_only_its_latest_results(monkeypatch):
    monkeypatch.setattr(downloads, "_REMEMBERED", 2)
    app = AppTest.from_function(script, default_timeout=60)
    for number in range(3):
        app.session_state["n"] = number
        app.run()
    assert len(app.session_state["download-results"]) == 2
