import sqlite3
from contextlib import closing

import pytest

from agents.engine import ModelError, ToolCall, run
from agents.errors import InputError
from agents.models import small
from agents.workflows.build import prepare
from agents.workflows.catalog import load
from agents.workflows.files import read_files
from tests.scripted import Scripted
from tests.workflows.support import TopicEmbeddings, asked, run_sample

EXIT = ToolCall("1", "exit_loop", {})


def marks(names, *values):
    return {"feedback": "Do better.", **dict(zip(names.split(), values, strict=True))}


def scores(result):
    return [entry.review.score for entry in result.reviews]


async def test_proofread_mends_the_faults_and_exits_by_itself():
    mended = "I went to buy some food."
    replies = f"Here it is:\n\n{mended}", mended, mended, EXIT
    result, model = await run_sample("proofread", *replies, text="I went buy some foot.")
    assert asked(model, 1).endswith("Faults:\nwent -> went to\nfoot. -> food.")
    assert (result.output, result.stop.code, result.passed) == (mended, "exit", True)


async def test_proofread_lets_a_small_model_correct_but_not_reword(monkeypatch):
    monkeypatch.setattr(Scripted, "small", True, raising=False)
    text, reworded = "She has a big dog in the yard.", "She has a big terrier in the yard."
    result, model = await run_sample(
        "proofread", reworded, text, reworded, reworded, text="She have a big dog in teh yard. yard."
    )
    assert asked(model, 1).endswith("Faults:\nhave -> has\nteh -> the\nyard. yard. -> yard.")
    assert (result.output, result.stop.code) == (text, "approved")


async def test_proofread_does_not_pass_while_faults_are_listed():
    result, _ = await run_sample("proofread", "Buy food.", EXIT, text="Buy foot.", max_rounds=1)
    assert (result.output, result.passed) == ("Buy foot.", False)


async def test_proofread_catches_a_typo_that_a_small_critic_leaves(monkeypatch):
    monkeypatch.setattr(Scripted, "small", True, raising=False)
    text = "We recieved your letter."
    result, model = await run_sample("proofread", text, text, text=text, max_rounds=1)
    assert asked(model, 1).endswith("recieved -> received") and not result.passed


async def test_proofread_gives_up_after_five_rounds():
    result, model = await run_sample("proofread", *["Buy food.", "Buy foot."] * 5, text="Buy foot.")
    assert (len(model.requests), result.stop.code, result.passed) == (10, "rounds", False)


async def test_write_drafts_once_and_stops_at_ninety():
    result, model = await run_sample("write", "First.", marks("score", 89), "Second.", marks("score", 90))
    assert "Do better." in asked(model, 2)
    assert (result.output, scores(result), result.stop.code) == ("Second.", [0.89, 0.9], "target")


async def test_translate_keeps_the_best_version_at_its_cap():
    rounds = [(f"Version {n}", marks("accuracy fluency", mark, 5)) for n, mark in enumerate((4, 8, 6, 6, 5, 4))]
    result, model = await run_sample("translate", *(reply for pair in rounds for reply in pair))
    assert "into French" in asked(model, 0)
    assert (result.output, result.stop.code, result.passed) == ("Version 1", "revisions", False)


async def test_optimise_code_uses_analysis_and_turns_down_broken_code(tmp_path):
    good = f"open({str(tmp_path / 'ran')!r}, 'w')\ndef repeated(items):\n    return []\n"
    result, model = await run_sample(
        "optimise-code",
        marks("speed clarity practice", 2, 4, 3),
        ToolCall("1", "analyse_code", {}),
        "```python\ndef repeated(items):\n    return Counter(items)\n```",
        f"Here it is:\n```python\n{good}```\nUse it so:\n```python\nrepeated([1])\n```",
        marks("speed clarity practice", 8, 8, 8),
    )
    assert "searching the list 'found'" in asked(model, 0)
    assert "a loop inside a loop" in asked(model, 2)
    assert "uses Counter without importing" in asked(model, 3)
    assert (result.output, scores(result), result.stop.code) == (good, [0.3, 0.3, 0.8], "target")
    assert not (tmp_path / "ran").exists()


async def test_a_small_evaluator_cannot_pass_code_with_findings(monkeypatch):
    monkeypatch.setattr(Scripted, "small", True, raising=False)
    result, _ = await run_sample("optimise-code", marks("speed clarity practice", 8, 8, 8), max_revisions=0)
    assert (scores(result), len(result.reviews[0].review.gaps), result.passed) == ([0.6], 4, False)


async def test_optimise_code_keeps_the_reviewed_code_when_time_runs_out():
    prepared = prepare(load("optimise-code"), {"code": "int x;", "seconds": 1})
    model = Scripted(marks("speed clarity practice", 2, 2, 2), "x" * 8000, delay=0.01)
    result = await run(prepared.node, prepared.inputs, model=model, output=prepared.output)
    assert (result.output, result.stop.code, result.passed) == ("int x;", "time", False)


def analysis(**changes):
    parts = dict.fromkeys(("fundamentals", "technicals", "money_flow", "news", "risks", "advice"), "Steady.")
    return parts | {"entry": 46, "target": 50, "stop": 43} | changes


async def test_stock_report_flags_invented_figures_and_sums_the_audit():
    audit = "data depth advice risk"
    result, model = await run_sample(
        "stock-report",
        analysis(fundamentals="Revenue rose 12%, and the margin is 37.5%.", stop=48),
        marks(audit, 5, 10, 5, 10),
        analysis(fundamentals="Revenue rose 12%."),
        marks(audit, 10, 10, 5, 5),
    )
    assert all(word in asked(model, 0) for word in ("20-day average", "MACD is", "KDJ is", "of the volume"))
    assert "rose 12%, and the margin is 37.5% (not in the data)." in asked(model, 1)
    assert "the entry should lie between" in asked(model, 1)
    assert (scores(result), result.stop.code) == ([0.75, 0.8], "target")
    assert "not in the data" not in result.output
    assert "not financial advice" in result.output


async def test_stock_report_needs_some_data():
    with pytest.raises(InputError, match="nothing to report on"):
        await run_sample("stock-report", notes="", prices=None)


async def test_stock_report_calls_what_was_not_supplied_unknown():
    replies = analysis(news="A merger is near."), marks("data depth advice risk", 8, 8, 8, 8)
    result, _ = await run_sample("stock-report", *replies, notes="", prices="Date,Close\n2024-01-02,45\n2024-01-03,46")
    assert all(f"{part}\nUnknown: not supplied." in result.output for part in ("Fundamentals", "Money flow", "News"))


@pytest.mark.parametrize(
    ("choices", "route"), [([{"route": "billing"}], "billing"), ([{"route": "sales"}] * 2, "general")]
)
async def test_support_takes_one_route(choices, route):
    result, model = await run_sample("support", *choices, "Here is how.")
    assert ("billing support" in model.requests[-1].messages[0].content) == (route == "billing")
    assert (result.output, result.stop.code) == ({"route": route, "answer": "Here is how."}, "done")


@pytest.fixture
def embeddings(monkeypatch):
    monkeypatch.setattr(small, "load", lambda *_, **__: TopicEmbeddings("drill"))


@pytest.mark.parametrize("citation", [" [1]", "", " [9]", " [2]"])
async def test_ask_documents_cites_the_passage_that_holds_the_answer(embeddings, citation):
    result, model = await run_sample("ask-documents", "drill loan", f"Power tools go out for 7 days.{citation}")
    assert asked(model, 1).startswith("[1] Borrowing")
    assert (result.output["answer"], result.stop.code) == ("Power tools go out for 7 days. [1]", "done")
    assert [(cited["number"], cited["name"]) for cited in result.output["citations"]] == [
        (1, "tool-library-handbook.md")
    ]


@pytest.mark.parametrize(("question", "replies"), [("Who painted Guernica?", []), ("Drill colour?", ["NOT FOUND"])])
async def test_ask_documents_says_when_nothing_fits(embeddings, question, replies):
    result, _ = await run_sample("ask-documents", question, *replies, question=question)
    assert result.output == {"answer": "Nothing in the documents answers this question.", "citations": []}


async def test_ask_documents_looks_up_the_news_even_without_the_small_models(monkeypatch):
    def unavailable(*_, **__):
        raise ModelError("No connection.")

    monkeypatch.setattr(small, "load", unavailable)
    feed = "date,title\n2025-01-05,Ladders arrive\n2025-03-01,Lathe repaired\n"
    replies = "news", ToolCall("1", "latest_news", {}), "The lathe is repaired."
    result, model = await run_sample("ask-documents", *replies, question="What is the latest?", feed=feed)
    assert asked(model, 2).startswith("2025-03-01 Lathe repaired")
    assert result.output == {"answer": "The lathe is repaired.", "citations": []}


def sql(text):
    return ToolCall("1", "run_query", {"sql": text})


async def test_ask_database_retries_after_an_error_and_gives_the_rows():
    good = "SELECT category, avg(price) AS mean FROM products GROUP BY 1"
    replies = sql("DELETE FROM products"), sql("SELECT cost FROM products"), sql(good), "Bikes average 750."
    result, model = await run_sample("ask-database", *replies)
    assert "'Bikes', 'Clothing', 'Parts'" in asked(model, 0)
    assert ["read-only" in asked(model, 1), "no such column: cost" in asked(model, 2)] == [True, True]
    assert result.stop.code == "done"
    assert result.output == {
        "answer": "Bikes average 750.",
        "sql": good,
        "columns": ["category", "mean"],
        "rows": [["Bikes", 750], ["Clothing", 59], ["Parts", 22]],
    }


async def test_ask_database_chooses_among_many_tables_and_trusts_no_answer_without_a_query():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(
            """CREATE TABLE pupil (id); CREATE TABLE club (id); CREATE TABLE room (id); CREATE TABLE bus (id);
            CREATE TABLE joins (who REFERENCES pupil (id), what REFERENCES club (id));"""
        )
        database = read_files("database", [("school.db", connection.serialize())])
    replies = {"tables": ["club"]}, ToolCall("1", "list_tables", {}), ToolCall("2", "table_schema", {"table": "BUS"})
    result, model = await run_sample("ask-database", *replies, "Forty.", question="Chess pupils?", database=database)
    assert result.state["chosen"] == ["pupil", "club", "joins"]
    assert [asked(model, 2), asked(model, 3)] == ["pupil, club, room, bus, joins", "CREATE TABLE bus (id);"]
    assert result.output["answer"].startswith("There is no answer, as no query worked.")
