import io
from datetime import datetime

import docx
import openpyxl
import pytest

from agents.errors import InputError
from agents.workflows.data.indicators import indicators, money_flow_facts, technical_facts
from agents.workflows.data.prices import price_table
from agents.workflows.data.tables import Table, read_tables
from agents.workflows.files import read_files

CLEAN = "Date,Name,Close\n2024-01-31,Größe,1234.5\n2024-02-01,B,7.25\n2024-02-02,C,8\n"
ROWS = [["2024-01-31", "Größe", 1234.5], ["2024-02-01", "B", 7.25], ["2024-02-02", "C", 8]]


def read(text):
    return read_tables(text if isinstance(text, bytes) else text.encode(), "prices.csv")[0]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-8-sig"),
        "Date;Name;Close\n31.01.2024;Größe;1.234,50\n01.02.2024;B;7,25\n02.02.2024;C;8\n",
        "sep=|\nDate|Name|Close\n31/01/24|Größe|1 234,5 €\n01/02/24|B|7,25 €\n02/02/24|C|8 €\n",
        'Date,Name,Close\n1/31/2024 12:00 AM,Größe,"$1,234.50"\n2/1/2024,B,$7.25\n"Feb 2nd, 2024",C,$8\n',
        "Date,Name,Close\n2024年1月31日,Größe,1234.5\n1-Feb-24,B,7.25\n2024/2/2,C,8\n",
        "Prices, daily,,\nExported today\n\n" + CLEAN + ",,\nTotal,,1249.75\nSource: the shop\n",
        CLEAN.replace("Close\n", "Close\n,,USD\n"),
        "Here it is:\n```csv\n" + CLEAN + "```\nAnything else?",
        "".join(f"| {line.replace(',', ' | ')} |\n" for line in CLEAN.replace("\n", "\n---,:--,--:\n", 1).splitlines()),
        "Shop,Eastwick,open\nPrinted,2024-03-01,Ann\n\n" + CLEAN,
        "Date,Name,Close\n45322,Größe,1234.5\n45323,B,7.25\n2024-02-02,C,8\n",
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    table = read(saved)
    assert (table.columns, table.rows) == (["Date", "Name", "Close"], ROWS)


def test_each_sheet_of_a_workbook_is_a_table():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["Report"], [], ["Date", "Name", "Close"], *([datetime.fromisoformat(d), *rest] for d, *rest in ROWS)):
        book.active.append(row)
    book.create_sheet("Blank")
    towns = book.create_sheet("Towns")
    towns.append(["Town"])
    towns.append(["Eastwick"])
    book.save(data)
    assert [table.rows for table in read_tables(data.getvalue(), "a.xlsx")] == [ROWS, [["Eastwick"]]]


def test_codes_stay_text_and_what_is_left_out_is_told():
    table = read("zip,price,change\n01234,1,(5)\n20095,about 2,n/a\n3,3,#DIV/0!\n4,4,−1\nTotal,10,\n")
    assert table.rows[:2] == [["01234", 1, None, -5], ["20095", None, "about 2", None]]
    assert ["'Total'" in table.notes[0], "'about 2'" in table.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("A,10|Total Gym,25|East subtotal,35|B,4|West total,4|Grand total,39", ["A", "Total Gym", "B"]),
        ("A,10|B,5|Total East,15|C,1|D,2|Total West,3|,18", ["A", "B", "C", "D"]),
        ("A,10|Total Gym,10|B,20", ["A", "Total Gym", "B"]),
        ("Shell,10|BP,20|Total,15", ["Shell", "BP", "Total"]),
        ("A,1|B,2|,3|D,9", ["A", "B", None, "D"]),
        ("Total,30|A,10|B,20", ["A", "B"]),
        ("A,10|B,20|Total,30|Average,15", ["A", "B"]),
        ("Ann Lee,10|Bo Day,20|Mary Ann Smith,", ["Ann Lee", "Bo Day", "Mary Ann Smith"]),
    ],
)
def test_a_row_is_a_total_only_if_it_adds_up(rows, names):
    assert [row[0] for row in read("name,amount\n" + rows.replace("|", "\n")).rows] == names


def test_words_and_other_currencies_cannot_get_into_a_sum():
    table = read('job,fee\na,"£1,200"\nb,TBC\nc,€30\nd,40 GBP\n')
    assert table.columns == ["job", "fee GBP", "fee EUR", "fee as written"]
    assert [row[1:] for row in table.rows] == [
        [1200, None, None],
        [None, None, "TBC"],
        [None, 30, None],
        [40, None, None],
    ]


def test_the_person_can_say_which_comes_first_in_a_date():
    dates = [read_tables(b"day,n\n01/02/2024,1\n", "a.csv", order)[0].rows[0][0] for order in ("day", "month")]
    assert dates == ["2024-02-01", "2024-01-02"]


def test_a_workbooks_formats_give_zeros_and_currencies():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["zip", "fee"], [1234, 5], [20095, 7.5]):
        book.active.append(row)
    for place, shape in {"A2": "00000", "A3": "00000", "B2": '"£"0.00', "B3": "0.00 [$€-407]"}.items():
        book.active[place].number_format = shape
    book.save(data)
    assert read(data.getvalue()).rows == [["01234", 5, None], ["20095", None, 7.5]]


def test_an_empty_cell_of_a_word_table_keeps_its_place():
    document, data = docx.Document(), io.BytesIO()
    table = document.add_table(3, 3)
    for cell, text in zip(
        table._cells, ["Room", "Weekday", "Weekend", "Hall", "", "40", "Loft", "9", "12"], strict=True
    ):
        cell.text = text
    document.save(data)
    assert read(data.getvalue()).rows == [["Hall", None, 40], ["Loft", 9, 12]]
    assert "Hall | (empty) | 40" in read_files("documents", [("rooms.docx", data.getvalue())])[0]["text"]


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("Date,Close\n01/02/2024,1\n02/03/2024,2\n", "'01/02/2024' could mean 2024-02-01 or 2024-01-02"),
        ("Name;Close\na;1.234\nb;2.500\n", "'1.234' could mean 1.234 or 1234"),
        ("Date,Close\n2024-01-01,1\n2024-01-02,1,5\n2024-01-03,1\n", "Row 3 has 3 cells"),
        ("2024-01-01,1\n2024-01-02,2\n", "no row of headings"),
        ('a,b\n1,"x\n2,y\n3,z\n', "never closed"),
        ("Date,Close\n", "no rows of data"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "not a CSV or XLSX"),
    ],
)
def test_an_unclear_table_is_refused_with_the_reason(saved, words):
    with pytest.raises(InputError, match=words):
        read(saved)


def test_prices_are_found_by_their_headings_and_put_in_order():
    table = price_table(read("Vol.,Adj Close,Close/Last,Datum\n1.5M,9,11,2024-01-03\n900K,8,10,2024-01-02\n"))
    assert (table.columns, table.rows) == (
        ["date", "close", "volume"],
        [["2024-01-02", 10, 900_000], ["2024-01-03", 11, 1_500_000]],
    )
    assert price_table(table) == table


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("Date,Close\n2024-01-02,£1\n2024-01-03,€2\n", "mixes currencies"),
        ("Date,Open\n2024-01-02,1\n", "column headed 'Close'"),
        ("Date,Close\n2024-01-02,1\n2024-01-03,about 2\n", "'about 2' is not a number"),
        ("Date,Close\n02.01.2024,1\nsoon,2\n", "'soon' is not a date"),
        ("Date,Close\n2024-01-02,1\n2024-01-02,2\n", "different prices for 2024-01-02"),
    ],
)
def test_unusable_prices_are_refused(saved, words):
    with pytest.raises(InputError, match=words):
        price_table(read(saved))


def test_indicators_match_their_definitions():
    closes = [50 + (day * 7) % 11 + day / 3 for day in range(40)]
    rows = [[f"day {day}", close, close + 1, close - 2] for day, close in enumerate(closes)]
    frame = indicators(Table(name="", columns=["date", "close", "high", "low"], rows=rows))
    fast, slow, k, d = closes[0], closes[0], 50, 50
    for day, close in enumerate(closes):
        fast, slow = fast + (close - fast) * 2 / 13, slow + (close - slow) * 2 / 27
        if day >= 8:
            low, high = min(closes[day - 8 : day + 1]) - 2, max(closes[day - 8 : day + 1]) + 1
            k = (2 * k + 100 * (close - low) / (high - low)) / 3
            d = (2 * d + k) / 3
    expected = [sum(closes[-20:]) / 20, fast - slow, k, d, 3 * k - 2 * d]
    assert list(frame.iloc[-1][["ma20", "macd", "k", "d", "j"]]) == pytest.approx(expected)
    assert "The 60-day average is unknown: too few days." in technical_facts(frame)
    assert money_flow_facts(frame) == []
