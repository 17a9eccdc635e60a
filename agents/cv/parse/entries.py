"""Which lines of a section head a job, a course or a project, and which describe it."""

import re
from collections.abc import Sequence
from itertools import groupby

from ...documents.periods import dates_in
from ...documents.plain import ends_sentence
from ...documents.sections import section_of
from ..lang.dates import date_ranges, has_date, starts_with_period, without_dates
from .contacts import EMAIL
from .heads import fields_in
from .rows import Row
from .words import DURATION, FIELD_LABEL, ORGANISATION, QUALIFICATION, ROLE

_MOST_HEAD_LINES = 4  # title, employer, place, dates
_DUTY = re.compile(
    r"(?:[A-Z][a-z]{2,}(?:ed|ing)|Led|Ran|Built|Wrote|Made|Took|Gave|Set|Kept|Won|Grew|Cut|Drove|Taught|Sold|Dealt|Met|"
    r"Oversaw|Responsible|I|My|Manage|Maintain|Provide|Develop|Ensure|Assist|Prepare|Handle),? (?!at\b)[a-z\d£$€]"
    r"|(?:Led|Ran|Built|Wrote|Used|Managed|Developed|Created|Designed|Implemented|Maintained|Supported) (?!Services)"
    r"|\w+(?:ung|tion|arbeit|nahme|bau|lich|ege|yse|olle) (?:von|der|des|eines|einer|und|bei|für|im|an) "
    r"|负责|参与|协助|完成|带领|使用|主导|熟练|通过|组织|制定"
)
_LABEL = re.compile(
    r"(?i)(?:(?:key|main) )?(?:responsibilities|duties|achievements|tasks|aufgaben|"
    r"工作内容|工作职责|工作成果|主要业绩)\W*$|(?:主修|主要|核心)课程"
    r"|(?:(?:dates?|period|employer|company|position|role|(?:main )?duties|responsibilities)(?: \| |$)){2,}$"
)
EMPLOYER_LABEL = re.compile(r"(?i)(?:name (?:and|und) \w+ (?:of|des) )?(?:employer|arbeitgebers?)\s*[:：|]")


def find_entries(rows: Sequence[Row], section: str) -> list[list[int]]:
    """For each entry in one section, the indexes of its head lines."""
    texts = [row.text for row in rows]
    listed = section in ("experience", "education", "projects")  # elsewhere, only a period makes an entry
    entries: list[list[int]] = []
    lead: int | None = None  # how many head lines come before the dates: the first entry shows the habit
    runs = _runs(rows, section)
    periods = section == "experience" and any(date_ranges(texts[index]) for run in runs for index in run)
    for run in runs:
        anchors = _anchors(texts, run, section, periods)
        if not anchors:
            entries += _undated(rows, run, section, periods and bool(entries)) if listed else []
            continue
        if lead is None:
            lead = min(anchors[0] - run[0], _MOST_HEAD_LINES - 1) if listed or _only_dates(texts[anchors[0]]) else 0
        starts = [
            _start(
                texts,
                earliest,
                anchor,
                max(lead, 2) if anchor == run[-1] and _only_dates(texts[anchor]) else lead,
                opens=listed and earliest == run[0],
                apart=run[0] > 0 and rows[run[0] - 1].bullet,
            )
            for earliest, anchor in zip([run[0], *(anchor + 1 for anchor in anchors)], anchors, strict=False)
        ]
        for start, anchor, limit in zip(starts, anchors, [*starts[1:], run[-1] + 1], strict=True):
            end = anchor + 1
            most = _MOST_HEAD_LINES + any(map(DURATION.match, texts[start:anchor]))
            while end < min(limit, start + most) and _completes(texts[start:end], texts[end]):
                end += 1
            if end == run[-1] + 1 < len(rows) and listed and _is_late_title(rows[end], texts[start:end], section):
                end += 1
            entries.append(list(range(start, end)))
    if section == "education":
        taken = {index for entry in entries for index in entry}
        entries += [
            [index]
            for index, row in enumerate(rows)
            if index not in taken and QUALIFICATION.search(row.text) and _could_head(row, section)
        ]
    return entries


def _runs(rows: Sequence[Row], section: str) -> list[list[int]]:
    """Neighbouring lines that could each be part of a head."""
    groups = groupby(range(len(rows)), lambda index: _could_head(rows[index], section))
    return [list(group) for could, group in groups if could]


def _anchors(texts: Sequence[str], run: list[int], section: str, periods: bool) -> list[int]:
    """The lines that date an entry. Where other jobs have `periods`, a year in a sentence does not."""

    def dates(index: int) -> bool:
        text = texts[index]
        if date_ranges(text):
            return True
        if section == "other" or not has_date(text):
            return False
        if periods and not _only_dates(text) and not _has_date_cell(text) and not _is_head(text):
            return False
        # A year in a title does not start another entry next to the line that holds the dates.
        beside = any(_only_dates(texts[other]) for other in (index - 1, index + 1) if run[0] <= other <= run[-1])
        return _only_dates(text) or (not beside and (section != "experience" or _is_name(text) or _names_job(text)))

    return list(filter(dates, run))


def _start(texts: Sequence[str], earliest: int, anchor: int, lead: int, *, opens: bool, apart: bool) -> int:
    """Where the head starts. After a description (`opens`), it may have more lines than the first entry had.

    `apart` says that the description was in bullets, so that a line without one is no part of it.
    """
    start = anchor
    while start > earliest and not _both_qualify(texts[start - 1], texts[start : anchor + 1]):
        above = texts[start - 1]
        complete = {"title", "employer"} <= fields_in(texts[start : anchor + 1])
        titled = not all(map(_only_dates, texts[start : anchor + 1]))
        if ((titled and ends_sentence(above)) or (complete and not _is_name(above))) and not _is_head(above):
            break
        habit = anchor - start < lead and (
            _is_name(above)
            or _names_job(above)
            or start == 1
            or (_length(above) <= 6 and not any(map(ROLE.search, texts[start : anchor + 1])))
        )
        extra = (
            opens
            and anchor - start < 2 + bool(DURATION.match(texts[start]))
            and _is_name(above)
            and (lead > 0 or apart or any(map(_names_job, texts[max(earliest, anchor - 2) : start])))
        )
        if not (habit or extra):
            break
        start -= 1
    return start


def _undated(rows: Sequence[Row], run: list[int], section: str, after_dated: bool) -> list[list[int]]:
    described = run[-1] + 1 < len(rows) and rows[run[-1] + 1].bullet
    names = [index for index in run[-3:] if _is_name(rows[index].text) or (section == "projects" and described)]
    if not names or not (run[0] == 0 or described or any(_names_job(rows[index].text) for index in names)):
        return []
    if after_dated and not any(_is_head(rows[index].text) for index in names):
        return []  # a label inside the job above, such as "Budget Control"
    head = list(range(names[0], names[-1] + 1))
    return [] if sum(bool(QUALIFICATION.search(rows[index].text)) for index in head) > 1 else [head]


def _both_qualify(text: str, head: Sequence[str]) -> bool:
    return bool(QUALIFICATION.search(text)) and any(map(QUALIFICATION.search, head))


def _could_head(row: Row, section: str) -> bool:
    text = row.text
    if _LABEL.match(text) or section_of(text) not in (None, "experience") or EMAIL.search(text):
        return False
    if row.bullet:  # some people list their jobs as bullets
        return (
            section == "experience"
            and not _DUTY.match(text)
            and bool(date_ranges(text))
            and (starts_with_period(text) or (_is_name(text) and not ends_sentence(text)))
        )
    if (
        starts_with_period(text)
        or (FIELD_LABEL.match(text) and not text.endswith(":"))
        or (_has_date_cell(text) and not ends_sentence(text))
    ):
        return True
    if period := next((period for period in dates_in(text) if period.start), None):
        title = text[: period.span[0]]  # a description may run on after the dates
        if _is_name(title) and _names_job(title) and _length(title) <= 14 and not _DUTY.match(title):
            return True
        return _is_name(text) or not (_DUTY.match(text) or (ends_sentence(text) and _length(text) > 14))
    if (
        _DUTY.match(text)
        or _length(text) > (22 if has_date(text) else 14)
        or (
            re.match(r"[^:：]{1,25}[:：]", text)
            and not (
                has_date(text) or (_names_job(text) and not ends_sentence(text)) or QUALIFICATION.search(text[:25])
            )
        )
    ):
        return False
    return not ends_sentence(text) or (text.endswith(".") and _is_name(text) and (has_date(text) or _names_job(text)))


def _completes(head: list[str], text: str) -> bool:
    """Whether a line after the dates still belongs to the head, and is not a short duty without a bullet."""
    if _both_qualify(text, head) or text.endswith((":", "：")) or {"title", "employer", "place"} <= fields_in(head):
        return False
    said = [line for line in head if not _only_dates(line)]
    return (
        not said
        or _is_name(text)
        or (
            _length(text) <= 6
            and (_names_job(text) or (len(said) == 1 and not re.search(r"[,|，]| at | bei ", said[0])))
        )
    )


def _is_late_title(row: Row, head: Sequence[str], section: str) -> bool:
    """Dates need a title, even one that is long or typed as the first bullet."""
    text = row.text
    if _DUTY.match(text) or not _is_name(text) or date_ranges(text) or _LABEL.match(text) or text.endswith(":"):
        return False
    if all(map(_only_dates, head)):
        return _length(text) <= (12 if row.bullet else 30)
    titled = section == "experience" and row.bullet and _length(text) <= 8 and ROLE.search(text)
    return bool(titled) and fields_in(head) <= {"employer", "place"}


def _is_head(text: str) -> bool:
    """Whether a line without a period names a job or an employer, and is no sentence about one."""
    sentence = ends_sentence(text) and not ORGANISATION.search(text[-6:])
    return _names_job(text) and not sentence and not re.search(r"^\w+ (?:an?|the) |^\w+:", text)


def _is_name(text: str) -> bool:
    """Whether the line is written like a title or a proper name."""
    words = [word for word in re.findall(r"[^\W\d_]+", text) if len(word) > 3 or word[0].isupper()]
    if re.search("[一-鿿]", text):
        clauses = re.search("[，、；].*[一-鿿]{6}", text) and not ORGANISATION.search(text) and _length(text) > 7
        return _length(text) <= 18 and not clauses and not _DUTY.match(text)
    return bool(DURATION.match(text)) or sum(not word[0].islower() for word in words) > len(words) * 0.6


def _names_job(text: str) -> bool:
    return any(fields_in([text]))


def _only_dates(text: str) -> bool:
    rest = re.sub(r"^(?:dates?|period|duration|zeitraum|datum) ?[:|]", "", without_dates(DURATION.sub("", text)))
    return has_date(text) and len(re.findall(r"[^\W\d_]", rest)) < 2


def _has_date_cell(text: str) -> bool:
    """Whether a date stands apart at either end of the line, as in "Teaching online | Fall 2023"."""
    cells = text.split(" | ")
    return len(cells) > 1 and (_only_dates(cells[0]) or _only_dates(cells[-1]))


def _length(text: str) -> int:
    """In words; two Chinese characters count as one."""
    return len(re.findall(r"[一-鿿]{1,2}|[^\W\d_一-鿿]+", text))
