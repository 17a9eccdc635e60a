"""How often `ask-database` returns the same rows as a reference query.

    python -m benchmarks.database [FOLDER] [--model local] [--count 20]

FOLDER holds chinook.sqlite (lerocha/chinook-database, MIT) and questions.jsonl (`question`, `sql`; from Spider's
chinook_1). One wording of each query is drawn. With no FOLDER, a few questions on the sample are used.
Rows and columns may come in any order, but a column too many is a miss.
"""

import argparse
import asyncio
import json
import random
import time
from collections import Counter
from pathlib import Path

from agents import engine
from agents.cli.common import add_model_options, model_choice
from agents.models.choice import connect, host_key
from agents.workflows.build import prepare
from agents.workflows.catalog import load
from agents.workflows.data.database import Database, query, read_database
from agents.workflows.inputs import sample_files

_ALL_ROWS = 100_000
_SAMPLE_QUESTIONS = {
    "How many orders were returned?": "SELECT count(*) FROM orders WHERE status = 'returned'",
    "What is the name of the dearest product?": "SELECT name FROM products ORDER BY price DESC LIMIT 1",
    "List the names of the customers in Eastwick.": "SELECT name FROM customers WHERE town = 'Eastwick'",
    "How many orders has Priya Vantor placed?": (
        "SELECT count(*) FROM orders JOIN customers USING (customer_id) WHERE name = 'Priya Vantor'"
    ),
}


def drawn(folder: Path, seed: int) -> list[tuple[str, str]]:
    lines = [json.loads(line) for line in (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()]
    random.Random(seed).shuffle(lines)
    by_query = {line["sql"]: line["question"] for line in lines if not line.get("gold_is_wrong")}
    return [(question, sql) for sql, question in by_query.items()]


def rows_of(database: Database, sql: str) -> Counter[tuple[str, ...]]:
    return Counter(
        tuple(sorted(f"{cell:.9g}" if isinstance(cell, int | float) else str(cell) for cell in row))
        for row in query(database, sql, max_rows=_ALL_ROWS).rows
    )


async def measure(database: Database, questions: list[tuple[str, str]], model: engine.Model) -> dict[str, object]:
    started, right, ran = time.monotonic(), 0, 0
    for question, reference in questions:
        prepared = prepare(load("ask-database"), {"question": question, "database": database})
        result = await engine.run(prepared.node, prepared.inputs, model=model, output=prepared.output)
        sql = result.output["sql"]
        same = bool(sql) and rows_of(database, sql) == rows_of(database, reference)
        right, ran = right + same, ran + bool(sql)
        answer = result.output["answer"] or result.stop.reason
        print(f"{'right' if same else 'WRONG'}: {question}\n  {sql}\n  {answer}", flush=True)
    seconds = round(time.monotonic() - started)
    return {"model": model.name, "questions": len(questions), "ran": ran, "right": right, "seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--skip", type=int, default=0, help="start this far into the draw")
    add_model_options(parser)
    parser.set_defaults(model="local")
    options = parser.parse_args()
    choice = model_choice(options)
    model = connect(choice, host_key(choice)) or parser.error("writing SQL needs a language model")
    if options.folder:
        files = [("chinook.sqlite", (options.folder / "chinook.sqlite").read_bytes())]
        questions = drawn(options.folder, seed=0)
    else:
        files = [file for field in load("ask-database").inputs for file in sample_files(field)]
        questions = list(_SAMPLE_QUESTIONS.items())
    print(json.dumps(asyncio.run(measure(read_database(files), questions[options.skip :][: options.count], model))))


if __name__ == "__main__":
    main()
