import sqlite3
from contextlib import closing

import pytest

from agents.engine import ToolError
from agents.errors import InputError
from agents.workflows.data.database import layouts, query, read_database


@pytest.fixture
def upload(tmp_path):
    path = tmp_path / "shop.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            """PRAGMA journal_mode = WAL;
            CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT, updated_at TEXT, picture BLOB);
            CREATE INDEX by_date ON notes (updated_at);
            INSERT INTO notes VALUES (1, 'please delete; drop it', '2024-01-01', x'0102');"""
        )
    return path


@pytest.fixture
def database(upload):
    return read_database([(upload.name, upload.read_bytes())])


@pytest.mark.parametrize(
    "sql",
    [
        "INSERT INTO notes (id) VALUES (2) RETURNING id",
        "UPDATE notes SET body = ''",
        "WITH old AS (SELECT 1) DELETE FROM notes",
        "/* SELECT */ REPLACE INTO notes (id) VALUES (1)",
        "DROP TABLE notes",
        "ALTER TABLE notes ADD COLUMN more",
        "CREATE TEMP TABLE copy AS SELECT * FROM notes",
        "CREATE VIEW v AS SELECT 1",
        "ATTACH '{folder}/other.sqlite' AS other",
        "VACUUM INTO '{folder}/other.sqlite'",
        "PRAGMA writable_schema = ON",
        "PRAGMA table_info(notes)",
        "SELECT * FROM pragma_table_info('notes')",
        "SELECT 1; DELETE FROM notes",
        "BEGIN",
        "REINDEX",
        "ANALYZE",
    ],
)
def test_anything_but_reading_is_refused(upload, database, sql):
    before = upload.read_bytes()
    with pytest.raises(ToolError, match=r"read-only|one statement"):
        query(database, sql.format(folder=upload.parent))
    assert query(database, "SELECT count(*) FROM notes").rows == [[1]]
    assert upload.read_bytes() == before
    assert not (upload.parent / "other.sqlite").exists()


def test_words_that_sound_like_writes_are_allowed(database):
    found = query(database, "SELECT updated_at, replace(body, 'e', ''), picture FROM notes WHERE body LIKE '%drop%';")
    assert found.rows == [["2024-01-01", "plas dlt; drop it", "(2 bytes)"]]


def test_time_rows_and_values_are_limited(database):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
    with pytest.raises(ToolError, match=r"ended after 0\.05 seconds"):
        query(database, endless.format("count(*)"), seconds=0.05)
    found = query(database, endless.format("i"))
    assert (len(found.rows), found.more) == (500, True)
    with pytest.raises(ToolError, match="too big"):
        query(database, "SELECT zeroblob(900000000)")


def test_each_csv_becomes_a_typed_table():
    files = [("2024 sales.csv", b"Unit price;Town\n1,5;Eastwick\n10;Northam\n"), ("a/towns.csv", b"a,A\n1,2\n")]
    database = read_database(files)
    assert {name: list(layout.columns) for name, layout in layouts(database).items()} == {
        "_2024_sales": ["Unit_price", "Town"],
        "towns": ["a", "A_2"],
    }
    assert query(database, "SELECT sum(Unit_price) FROM _2024_sales WHERE Town = 'eastwick'").rows == [[1.5]]


def test_a_damaged_database_is_refused(upload):
    with pytest.raises(InputError, match="could not be opened as a database"):
        read_database([("cut.sqlite", upload.read_bytes()[:200])])


def test_one_row_or_one_match_cannot_be_made_huge_but_a_wide_table_can_be_read():
    heading = ",".join(f"c{number}" for number in range(300))
    wide = read_database([("wide.csv", f"{heading}\n{','.join(['7'] * 300)}\n".encode())])
    assert query(wide, "SELECT c299 FROM wide").rows == [[7]]
    with pytest.raises(ToolError, match="too many columns"):
        query(wide, "SELECT * FROM wide")
    with pytest.raises(ToolError, match="too complex"):
        query(wide, f"SELECT c0 LIKE '%{'a' * 5000}' FROM wide")
