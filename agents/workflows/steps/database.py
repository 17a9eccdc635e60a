"""Steps and tools that answer a question from an uploaded database."""

import asyncio
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema, create_model

from ...cv.lang.words import content_words
from ...engine import Context, Message, Request, Step, Tool, ToolError
from ...errors import ModelError
from ..data.database import Database, Layout, Rows, layouts, query, quoted
from ..data.figures import with_unsupported_marked

_FEW_TABLES = 4  # with no more than these, choosing is not worth a call
_MOST_CHOSEN = 6
_ROWS_FOR_THE_MODEL = 10
_CHARACTERS_FOR_THE_MODEL = 2000
_FEW_VALUES = 6
# The length stops a small model that repeats itself. It is not held against any other.
_Sql = Annotated[str, WithJsonSchema({"type": "string", "maxLength": 700})]


def find_tables(database: Database, context: Context) -> dict[str, Any]:
    """List the tables of 'database', as 'tables'."""
    context.say(", ".join(names := list(layouts(database))))
    return {"tables": names}


async def choose_tables(question: str, database: Database, context: Context, earlier: str = "") -> dict[str, Any]:
    """Have a model pick the tables that 'question' needs, as 'chosen'."""
    tables = await asyncio.to_thread(layouts, database)
    chosen, question = list(tables), earlier + question
    if len(tables) > _FEW_TABLES:
        asked = set(content_words(question))
        named = [name for name in tables if asked.issuperset(content_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))]
        picked = await _picked(question, tables, context)
        chosen = _with_bridges(list(dict.fromkeys(named + picked))[:_MOST_CHOSEN], tables) or chosen[:_MOST_CHOSEN]
    context.show(", ".join(chosen))
    return {"chosen": chosen}


async def _picked(question: str, tables: Mapping[str, Layout], context: Context) -> list[str]:
    names: Any = tuple(tables)
    one_of_them: Any = Literal[names]
    limited = WithJsonSchema({"type": "array", "items": {"type": "string", "enum": list(names)}, "maxItems": 4})
    schema = create_model("Tables", tables=(Annotated[list[one_of_them], limited], ...))
    listing = "\n".join(f"{name}: {', '.join(layout.columns)}" for name, layout in tables.items())
    if len(listing) > 2 * _CHARACTERS_FOR_THE_MODEL:
        listing = ", ".join(tables)
    instructions = f"Name the fewest tables that are needed to answer the question.\n{listing}"
    request = Request((Message("system", instructions), Message("user", question)), temperature=0)
    try:
        return list(dict(await context.ask_for(schema, request))["tables"])
    except ModelError as error:
        context.notice(f"The tables were chosen by their names. {error}")
        return []


def _with_bridges(chosen: list[str], tables: Mapping[str, Layout]) -> list[str]:
    """Add a table that joins two chosen ones which no foreign key joins directly."""
    links = {frozenset((name.casefold(), link[1].casefold())) for name in tables for link in tables[name].links}

    def joined(one: str, other: str) -> bool:
        return frozenset((one.casefold(), other.casefold())) in links

    apart = [(one, other) for one in chosen for other in chosen if one < other and not joined(one, other)]
    bridges = [name for name in tables if any(joined(one, name) and joined(name, other) for one, other in apart)]
    return list(dict.fromkeys(chosen + bridges))


def describe_tables(database: Database, chosen: list[str], context: Context) -> dict[str, Any]:
    """Describe the 'chosen' tables of 'database', as 'layout'."""
    cautions = "".join(f"\n-- {note}" for note in database.notes[: _MOST_CHOSEN * 3] if note not in database.left_out)
    context.say(layout := _described(database, chosen) + cautions)
    return {"layout": layout}


def _described(database: Database, names: Iterable[str]) -> str:
    tables = layouts(database)
    by_folded_name = {name.casefold(): name for name in tables}
    statements = []
    for asked in names:
        if (name := by_folded_name.get(asked.strip().casefold())) is None:
            raise ToolError(f"There is no table named {asked}. The tables are: {', '.join(tables)}.")
        links = {column: f" REFERENCES {_name(table)}({_name(key)})" for column, table, key in tables[name].links}
        columns = [
            f"{_name(column)} {_affinity(kind)}{links.get(column, '')}".strip() + _values(database, name, column, kind)
            for column, kind in tables[name].columns.items()
        ]
        statements.append(f"CREATE TABLE {_name(name)} ({', '.join(columns)});")
    return "\n".join(statements)


def _name(name: str) -> str:
    return name if name.isidentifier() else quoted(name)


def _affinity(declared: str) -> str:
    return "TEXT" if "CHAR" in declared.upper() else declared.partition("(")[0]


def _values(database: Database, table: str, column: str, kind: str) -> str:
    """How a column spells its few values or its dates, which a model cannot guess."""
    if not re.search("CHAR|TEXT|DATE|TIME", kind.upper()):
        return ""
    some = f"SELECT {quoted(column)} AS value FROM {quoted(table)} WHERE value IS NOT NULL LIMIT 1000"
    try:
        rows = query(database, f"SELECT value, count(*) FROM ({some}) GROUP BY 1", max_rows=_FEW_VALUES, seconds=0.2)
    except ToolError:
        return ""
    values = [str(row[0]) for row in rows.rows]
    if values and re.match(r"\d{4}-\d\d-\d\d", values[0]):
        return f" /* like '{values[0][:25]}' */"
    repeats = any(row[1] != 1 for row in rows.rows)
    short = repeats and not rows.more and all(len(value) <= 25 for value in values)
    return f" /* {', '.join(map(repr, values))} */" if short else ""


def run_query(database: dict[str, Any], sql: _Sql) -> str:
    """Run one SQLite SELECT statement and see its rows."""
    found = query(Database.model_validate(database), _bare(sql), max_rows=_ROWS_FOR_THE_MODEL)
    lines = [" | ".join(found.columns), *(" | ".join(map(str, row)) for row in found.rows)]
    text = "\n".join(lines) if found.rows else "No rows."
    cut = found.more or len(text) > _CHARACTERS_FOR_THE_MODEL
    return text[:_CHARACTERS_FOR_THE_MODEL] + "\n(There are more rows. The person sees them.)" * cut


def _bare(sql: str) -> str:
    return re.sub(r"\A\s*```\w*|```\s*\Z", "", sql).strip()


def list_tables(database: dict[str, Any]) -> str:
    """List the names of all the tables."""
    return ", ".join(layouts(Database.model_validate(database)))


def table_schema(database: dict[str, Any], table: str) -> str:
    """See the columns of one more table."""
    return _described(Database.model_validate(database), [table])


def collect_rows(
    question: str, database: Database, reply: str, tool_calls: list[dict[str, Any]], context: Context
) -> dict[str, Any]:
    """Give the last query that worked as 'result', and 'reply' as the 'answer' if a query backs it."""
    queries = [call for call in tool_calls if call["tool"] == "run_query"]
    worked = [call for call in queries if "result" in call]
    result: Rows | None = None
    if worked:
        result = query(database, _bare(worked[-1]["arguments"]["sql"]))
        seen = [question, str(len(result.rows)), result.sql, *(call["result"] for call in worked)]
        # A small model may describe another query instead of answering.
        answer = "The model gave no answer in words. See the rows." if "run_query" in reply else reply
        columns = [[c for c in column if isinstance(c, int | float)] for column in zip(*result.rows, strict=True)]
        seen += [
            f"{cell:f}" for column in columns if column for cell in (*column, sum(column), sum(column) / len(column))
        ]
        answer = with_unsupported_marked(answer, "\n".join(seen), bare_numbers=True)
    else:
        why = f"The last one failed. {queries[-1]['error']}" if queries else "The model wrote none."
        answer = f"There is no answer, as no query worked. {why.rstrip('.')}. Reword the question, or change model."
    context.say(answer)
    return {"answer": answer, "result": result}


STEPS = [
    Step(find_tables, writes="tables", title="List the tables", thread=True),
    Step(choose_tables, writes="chosen", title="Choose the tables"),
    Step(describe_tables, writes="layout", title="Read their columns", thread=True),
    Step(collect_rows, writes=("answer", "result"), title="Collect the rows", thread=True),
]
TOOLS = [Tool(function, reads=["database"]) for function in (run_query, table_schema, list_tables)]
