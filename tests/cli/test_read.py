import json

from agents.cli import main


def test_each_file_gets_a_line_and_a_bad_one_stops_nothing(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    (tmp_path / "cv.txt").write_text("Ada Okafor\nada@example.org\nSkills\n• Baking", encoding="utf-8")
    assert main(["read", str(tmp_path / "gone.pdf"), str(tmp_path / "cv.txt"), "--json"]) == 2
    missing, cv = map(json.loads, capsys.readouterr().out.splitlines())
    assert "could not be opened" in missing["error"]
    assert (cv["name"], cv["email"], cv["headings"], cv["warnings"]) == (
        "Ada Okafor",
        "ada@example.org",
        ["Skills"],
        [],
    )
    assert cv["text"].endswith("Skills\n- Baking\n")
