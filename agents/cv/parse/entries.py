"""Which lines of a section head a job, a course or a project, and which describe it."""

import re
from collections.abc import Sequence
from itertools import groupby

from ...documents.plain import ends_sentence
from ...documents.sections import section_of
from ..lang.dates import date_ranges, has_date, starts_with_period, without_dates
from .contacts import EMAIL
from .rows import Row
from .words import ORGANISATION, QUALIFICATION, ROLE

_MOST_HEAD_LINES = 4  # title, employer, place, dates
_DURATION = re.compile(r"(?i)^(?:(?:full|part)-time · )?\d+ (?:yrs?|years?|mos?|months?)(?: \d+ (?:mos?|months?))?$")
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
_HEAD_LABEL = re.compile(
    r"(?i)(?:employer|company|position|role|(?:job )?title|dates?|period|location|arbeitgeber|公司|职位|时间)\s*[:：]"
)
EMPLOYER_LABEL = re.compile(r"(?i)(?:name (?:and|und) \w+ (?:of|des) )?(?:employer|arbeitgebers?)\s*[:：|]")


def find_entries(rows: Sequence[Row], section: str) -> list[list[int]]:
    """For each entry in one section, the indexes of its head lines."""
    texts = [row.text for row in rows]
    listed = section in ("experience", "education", "projects")  # elsewhere, only a period makes an entry
    entries: list[list[int]] = []
    lead: int | None = None  # how many head lines come before the dates: the first entry shows the habit
    for run in _runs(rows, section):
        anchors = _anchors(texts, run, section)
        if not anchors:
            entries += _undated(rows, run, section) if listed else []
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
            )
            for earliest, anchor in zip([run[0], *(anchor + 1 for anchor in anchors)], anchors, strict=False)
        ]
        for start, anchor, limit in zip(starts, anchors, [*starts[1:], run[-1] + 1], strict=True):
            end = anchor + 1
            while end < min(limit, start + _MOST_HEAD_LINES) and _completes(texts[start:end], texts[end]):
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


def _anchors(texts: Sequence[str], run: list[int], section: str) -> list[int]:
    """The lines that date an entry."""

    def dates(index: int) -> bool:
        text = texts[index]
        if date_ranges(text):
            return True
        if section == "other" or not has_date(text):
            return False
        # A year in a title does not start another entry next to the line that holds the dates.
        beside = any(_only_dates(texts[other]) for other in (index - 1, index + 1) if other in run)
        return _only_dates(text) or (not beside and (section != "experience" or _is_name(text) or _names_job(text)))

    return list(filter(dates, run))


def _start(texts: Sequence[str], earliest: int, anchor: int, lead: int, *, opens: bool) -> int:
    """Where the head starts. After a description (`opens`), it may have more lines than the first entry had."""
    start = anchor
    while start > earliest and not _both_qualify(texts[start - 1], texts[start : anchor + 1]):
        above = texts[start - 1]
        habit = anchor - start < lead and (
            _is_name(above)
            or _names_job(above)
            or start == 1
            or (_length(above) <= 6 and not any(map(ROLE.search, texts[start : anchor + 1])))
        )
        extra = (
            opens
            and anchor - start < 2 + bool(_DURATION.search(texts[start]))
            and _is_name(above)
            and (lead > 0 or any(map(_names_job, texts[max(earliest, anchor - 2) : start])))
        )
        if not (habit or extra):
            break
        start -= 1
    return start


def _undated(rows: Sequence[Row], run: list[int], section: str) -> list[list[int]]:
    described = run[-1] + 1 < len(rows) and rows[run[-1] + 1].bullet
    names = [index for index in run[-3:] if _is_name(rows[index].text) or (section == "projects" and described)]
    if not names or not (run[0] == 0 or described or any(_names_job(rows[index].text) for index in names)):
        return []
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
    if starts_with_period(text) or _HEAD_LABEL.match(text) or (_has_date_cell(text) and not ends_sentence(text)):
        return True
    if date_ranges(text):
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
    if _both_qualify(text, head):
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


def _is_name(text: str) -> bool:
    """Whether the line is written like a title or a proper name."""
    words = [word for word in re.findall(r"[^\W\d_]+", text) if len(word) > 3 or word[0].isupper()]
    if re.search("[一-鿿]", text):
        clauses = re.search("[，、；].*[一-鿿]{6}", text) and not ORGANISATION.search(text) and _length(text) > 7
        return _length(text) <= 18 and not clauses and not _DUTY.match(text)
    return bool(_DURATION.search(text)) or sum(not word[0].islower() for word in words) > len(words) * 0.6


def _names_job(text: str) -> bool:
    return bool(ROLE.search(text) or ORGANISATION.search(text))


def _only_dates(text: str) -> bool:
    rest = re.sub(r"^(?:dates?|period|zeitraum|datum) ?[:|]", "", without_dates(text))
    return has_date(text) and len(re.findall(r"[^\W\d_]", rest)) < 2


def _has_date_cell(text: str) -> bool:
    """Whether a date stands apart at either end of the line, as in "Teaching online | Fall 2023"."""
    cells = text.split(" | ")
    return len(cells) > 1 and (_only_dates(cells[0]) or _only_dates(cells[-1]))


def _length(text: str) -> int:
    """In words; two Chinese characters count as one."""
    return len(re.findall(r"[一-鿿]{1,2}|[^\W\d_一-鿿]+", text))
