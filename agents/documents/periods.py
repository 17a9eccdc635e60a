"""The one date grammar: where the dates stand in a line as written, and which months they name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

SEPARATORS = " ,，;|·•–—-"

# English, German, French, Spanish, Italian, Portuguese, Dutch, Nordic, Polish and Hindi, without accents.
_MONTH_NAMES = (
    "january jan januar janner janvier janv enero ene gennaio gen janeiro januari styczen stycznia जनवरी winter",
    "february feb febr februar fevrier fevr fev febrero febbraio fevereiro februari luty lutego फरवरी q1",
    "march mar marz mrz maerz mars marzo marco maart mrt marts marzec marca मार्च",
    "april apr avril avr abril abr aprile kwiecien kwietnia अप्रैल spring fruhjahr",
    "may mai mayo maggio mag maio mei maj maja मई q2",
    "june jun juni juin junio giugno giu junho czerwiec czerwca जून",
    "july jul juli juillet juil julio luglio lug julho lipiec lipca जुलाई summer sommer",
    "august aug aout agosto ago augustus augusti sierpien sierpnia अगस्त q3",
    "september sept sep septembre septiembre settembre set setembro wrzesien wrzesnia सितंबर सितम्बर",
    "october oct oktober okt octobre octubre ottobre ott outubro out pazdziernik pazdziernika अक्टूबर autumn fall herbst",
    "november nov novembre noviembre novembro listopad listopada नवंबर नवम्बर q4",
    "december dec dezember dez decembre diciembre dic dicembre dezembro desember grudzien grudnia दिसंबर दिसम्बर",
)
_SEASONS = ("winter", "spring", "fruhjahr", "summer", "sommer", "autumn", "fall", "herbst", "q")
_MARK = 0xF0000  # each letter of a month's name becomes this plus its number, which keeps the grammar small
_MONTHS = {name: chr(_MARK + number) for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_FOLDED = (
    str.maketrans("áàâäãåçéèêëíìîïñńóòôöõúùûüśźżąę〜’‘`०१२३४५६७८९", "aaaaaaceeeeiiiinnooooouuuuszzae~'''0123456789")
    | str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\t\xa0\u2009\u202f\u3000", " "))
    | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
)

_NAME = rf"[{chr(_MARK + 1)}-{chr(_MARK + 12)}]{{2,12}}+\.?"
_YEAR = r"(?:19[5-9]\d|20\d\d)"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|er)?"
_POINT = "|".join(
    (
        rf"(?:{_DAY}(?:\.? | de |[-/.])?)?{_NAME}(?: {_DAY},?)?(?: del? |[ ,/'-]{{0,3}}){_YEAR}",
        rf"(?:{_DAY}-)?{_NAME}(?: ?' ?|[ /-])\d\d",
        rf"{_YEAR} ?年(?: ?{_MONTH} ?月(?: ?{_DAY} ?日)?)?",
        rf"{_YEAR}[./-]{_MONTH}[./-]{_DAY}(?![\d./])",
        rf"{_YEAR}[./-]{_MONTH}(?!\d|[./]\d)月?",
        rf"{_DAY}[./-]{_DAY}[./-]{_YEAR}",
        rf"{_MONTH}(?: ?/ ?|\. ?|-){_YEAR}",
        rf"{_YEAR}(?: {_NAME}(?! ?\d))?",
        r"(?:1[0-2]|0[1-9])/\d\d",
        r"'\d\d",
    )
)
_NOW = (
    r"(?:(?:the |la |el |o )?(?:present(?:ly|e| day)?|current(?:ly)?|actu(?:al|el)\w{0,6}|at?tual\w{0,5}|now|today|date"
    r"|ongoing|continu(?:ing|ed?)|still working|heute|jetzt|aktuell|dato|laufend|derzeit|aujourd'hui|ce jour|maintenant"
    r"|en cours|hoy|fecha|oggi|in corso|hoje|momento|heden|nu|pagaende|i ?dag|obecnie|nadal)\b"
    r"|वर्तमान|अब तक|至今|现在|目前|今)"
)
_UNTIL = (
    r"(?:up ?to|to|until|till?|through|thru|bis(?: zum)?|jusqu'(?:a|au|en)|a[dlu]?|hasta|ate|tot|t/m|do|से)(?![a-z])"
)
_TO = rf" ?(?:(?:-{{1,3}}|[~→至到]) ?(?:{_UNTIL})?|{_UNTIL}(?: {_UNTIL})?) ?"
_SINCE = r"since|seit|ab|depuis|desde|dal|sinds|vanaf|sedan|siden|od"
_NOT_AMOUNT = r"(?!\d|[.,]\d{3}| ?(?:%|€|元|人|名|万|(?:hours|hrs|words|units|people|customers|euro?s?|kg|rpm)\b))"
_RANGE = re.compile(
    rf"(?<![\d£$€¥])(?<!\d-)(?:(?:\b(?:{_SINCE}|from|von|de|van) )?(?P<start>{_POINT})"
    rf"(?:(?:{_TO}| ?(?=至今))(?P<now>{_NOW})|{_TO}(?P<end>{_POINT})"
    rf"|(?P<open> onwards?| ?起| ?- ?(?=$|\)|[,|] (?!{_POINT}))))"
    rf"|(?P<year>{_YEAR}) ?[-/] ?(?P<short>\d\d)(?![./-]\d)"
    rf"|(?P<month>{_NAME}|{_MONTH}){_TO}(?P<same>{_NAME}(?: de |,? ?){_YEAR}|{_MONTH}[./]{_YEAR})"
    rf"|(?P<first>{_YEAR} ?年 ?{_MONTH} ?月){_TO}(?P<last>{_MONTH}) ?月"
    rf"|\b(?:{_SINCE}) (?P<since>{_POINT})){_NOT_AMOUNT}",
    re.MULTILINE,
)
_SINGLE = re.compile(rf"(?<![\d£$€¥a-z])(?:expected:? )?(?P<end>{_POINT}){_NOT_AMOUNT}")


@dataclass(frozen=True)
class Point:
    year: int
    month: int | None = None
    vague: bool = False  # a season or a quarter, for which `month` is the middle

    @property
    def iso(self) -> str:
        """As precise as the CV is, and no more."""
        return f"{self.year}-{self.month:02}" if self.month and not self.vague else str(self.year)


@dataclass(frozen=True)
class Period:
    """A single date has no start, and a period that goes on has no end."""

    span: tuple[int, int]
    start: Point | None
    end: Point | None


def dates_in(text: str, today: date | None = None) -> tuple[Period, ...]:
    """Every period and single date, in order."""
    if not re.search(r"\d\d", text):
        return ()
    return tuple(sorted(_found(text, (today or date.today()).year), key=lambda period: period.span))


def is_period(text: str) -> bool:
    """Whether the text is a start and an end, and nothing else."""
    return any(period.start and period.span == (0, len(text)) for period in dates_in(text))


def is_date(text: str) -> bool:
    """Whether the text is a period or a single date, and nothing else."""
    return any(period.span == (0, len(text)) for period in dates_in(text))


def _found(text: str, this_year: int) -> Iterator[Period]:
    words = text.replace("İ", "i").lower().translate(_FOLDED)
    marked = re.sub(r"[a-z\u0900-\u0963]+(?:(?<=q)[1-4])?", lambda word: _marked(word[0]), words)

    def point(match: re.Match[str], group: str) -> Point:
        return _point(match[group], words[match.start(group) : match.end(group)].startswith(_SEASONS), this_year)

    rest = list(marked)
    for match in _RANGE.finditer(marked):
        end: Point | None
        if match["year"]:
            start, short = Point(int(match["year"])), int(match["short"])
            end = Point(start.year + (short - start.year) % 100)
            if not 0 < end.year - start.year <= 30 or end.year > this_year + 6 or (start.year >= 2000 and short <= 12):
                continue  # "2005-06" may as well be June 2005
        elif match["month"]:
            end = point(match, "same")
            month = int(match["month"]) if match["month"].isdigit() else ord(match["month"][0]) - _MARK
            start = Point(end.year - (month > (end.month or 12)), month, end.vague)
        elif match["first"]:
            start = point(match, "first")
            end = Point(start.year, int(match["last"]))
        else:
            start = point(match, "start" if match["start"] else "since")
            end = point(match, "end") if match["end"] else None
        backwards = end and (end.year, end.month or 12) < (start.year, start.month or 1)
        if start.year <= this_year + 1 and not backwards and not (end and end.year > this_year + 10):
            rest[match.start() : match.end()] = " " * len(match[0])
            yield Period((match.start(), match.start() + len(match[0].rstrip())), start, end)
    for match in _SINGLE.finditer("".join(rest)):
        if re.search(r"\d{4}|'", match[0]):
            yield Period(match.span(), None, point(match, "end"))


def _marked(word: str) -> str:
    return _MONTHS.get(word, "") * len(word) or word


def _point(text: str, vague: bool, this_year: int) -> Point:
    numbers = re.findall(r"\d+", text)
    place = next((index for index, number in enumerate(numbers) if len(number) == 4), len(numbers) - 1)
    year = int(numbers.pop(place))
    if year < 100:
        year += 2000 if year <= this_year % 100 + 6 else 1900
    if name := re.search(_NAME, text):
        return Point(year, ord(name[0][0]) - _MARK, vague)
    # Day first, unless that cannot be: a wrong guess moves a date by months, never by a year.
    months = [int(number) for number in (numbers if place == 0 else reversed(numbers)) if 1 <= int(number) <= 12]
    return Point(year, months[0] if months else None)
