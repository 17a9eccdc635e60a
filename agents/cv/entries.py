"""Which lines of a section head a job, a course or a project, and which describe it."""

import re
from collections.abc import Sequence

from ..documents.plain import ends_sentence
from ..documents.sections import section_of
from .contacts import ROLE
from .dates import date_ranges, has_date, starts_with_period, without_dates
from .rows import Row

_MOST_HEAD_LINES = 4  # title, employer, place, dates
_ORGANISATION = re.compile(
    r"\b(?:Ltd|Limited|Inc|LLC|LLP|plc|PLC|Corp|Co|GmbH|AG|KG|e\.V|S\.A|B\.V|University|College|School|Hospital|Trust|"
    r"Institute|Universität|Hochschule|Klinikum)\b|(?:公司|大学|学院|医院|集团|银行)(?![一-鿿])"
)
_DUTY = re.compile(
    r"(?:[A-Z][a-z]{2,}(?:ed|ing)|Led|Ran|Built|Wrote|Made|Took|Gave|Set|Kept|Won|Grew|Cut|Drove|Taught|Sold|Dealt|Met|"
    r"Oversaw|Responsible|I|My|Manage|Maintain|Provide|Develop|Ensure|Assist|Prepare|Handle),? (?!at\b)[a-z\d£$€]"
    r"|(?:Led|Ran|Built|Wrote|Used|Managed|Developed|Created|Designed|Implemented|Maintained|Supported) (?!Services)"
    r"|\w+(?:ung|tion|arbeit|nahme|bau|lich|ege|yse|olle) (?:von|der|des|eines|einer|und|bei|für|im|an) "
    r"|负责|参与|协助|完成|带领|使用|主导|熟练|通过|组织|制定"
)
_LABEL = re.compile(
    r"(?i)(?:(?:key|main) )?(?:responsibilities|duties|achievements|tasks|aufgaben|工作内容|工作职责)\W*$"
)
_HEAD_LABEL = re.compile(
    r"(?i)(?:employer|company|position|role|(?:job )?title|dates?|period|location|arbeitgeber|公司|职位|时间)\s*[:：]"
)


def find_entries(rows: Sequence[Row], section: str) -> list[list[int]]:
    """For each entry in one section, the indexes of its head lines."""
    undated = section in ("experience", "education", "projects")
    runs: list[list[int]] = []
    for index, row in enumerate(rows):
        if _could_head(row, section):
            if runs and runs[-1][-1] == index - 1:
                runs[-1].append(index)
            else:
                runs.append([index])
    entries: list[list[int]] = []
    lead: int | None = None  # how many head lines come before the dates: the first entry shows the habit
    for run in runs:
        dated = [index for index in run if (has_date if undated else date_ranges)(rows[index].text)]
        if len(dated) > 1:  # a year in a title does not start another entry beside a line that is only dates
            dated = [
                i
                for i in dated
                if date_ranges(rows[i].text)
                or not any(j in dated and _only_dates(rows[j].text) for j in (i - 1, i + 1))
                or _only_dates(rows[i].text)
            ]
        if not dated:
            following = rows[run[-1] + 1] if run[-1] + 1 < len(rows) else None
            names = [index for index in run[-3:] if _is_name(rows[index].text)]
            opens = run[0] == 0 or (following and following.bullet) or any(_names_job(rows[i].text) for i in names)
            if undated and names and opens:
                entries.append(list(range(names[0], names[-1] + 1)))
            continue
        if lead is None:
            lead = min(dated[0] - run[0], _MOST_HEAD_LINES - 1) if undated or _only_dates(rows[dated[0]].text) else 0
        starts = []
        for before, anchor in zip([run[0] - 1, *dated], dated, strict=False):
            start = max(before + 1, anchor - lead)
            while (
                undated
                and before < run[0] < start + 1
                and start > run[0]
                and anchor - start < 2
                and _is_name(rows[start - 1].text)
                and not (lead == 0 and _only_dates(rows[anchor].text) and not _names_job(rows[start - 1].text))
            ):
                start -= 1
            starts.append(start)
        for start, anchor, limit in zip(starts, dated, [*starts[1:], run[-1] + 1], strict=True):
            end = anchor + 1
            while end < min(limit, start + _MOST_HEAD_LINES) and _completes(
                [row.text for row in rows[start:end]], rows[end].text
            ):
                end += 1
            entries.append(list(range(start, end)))
    return entries


def _could_head(row: Row, section: str) -> bool:
    text = row.text
    if _LABEL.match(text) or section_of(text):
        return False
    if row.bullet:  # some people list their jobs as bullets
        return (
            section == "experience"
            and not _DUTY.match(text)
            and bool(date_ranges(text))
            and (starts_with_period(text) or (_is_name(text) and not ends_sentence(text)))
        )
    if starts_with_period(text) or _HEAD_LABEL.match(text):
        return True
    if date_ranges(text):
        return _is_name(text) or not (_DUTY.match(text) or (ends_sentence(text) and _length(text) > 14))
    if (
        _DUTY.match(text)
        or _length(text) > (22 if has_date(text) else 14)
        or (re.match(r"[^:：]{1,25}[:：]", text) and not has_date(text) and not _names_job(text))
    ):
        return False
    return not ends_sentence(text) or (text.endswith(".") and _is_name(text) and (has_date(text) or _names_job(text)))


def _completes(head: list[str], text: str) -> bool:
    """Whether a line after the dates still belongs to the head, and is not a short duty without a bullet."""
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
        return _length(text) <= 14 and not _DUTY.match(text)
    return sum(not word[0].islower() for word in words) > len(words) * 0.6


def _names_job(text: str) -> bool:
    return bool(ROLE.search(text) or _ORGANISATION.search(text))


def _only_dates(text: str) -> bool:
    return has_date(text) and len(re.findall(r"[^\W\d_]", without_dates(text))) < 2


def _length(text: str) -> int:
    """In words; two Chinese characters count as one."""
    return len(re.findall(r"[一-鿿]{1,2}|[^\W\d_一-鿿]+", text))
