"""Several roles under one employer."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..model import Entry, Line
from .words import AGENT, ORGANISATION, OWN_ACCOUNT, ROLE


def nested(entries: list[Entry], heads: Mapping[str, list[Line]], lines: Sequence[Line]) -> list[Entry]:
    """A role that names no employer has the one that stands on a line of its own above it."""
    before = {below.id: line for line, below in pairwise(lines)}
    parent: Entry | None = None
    for index, entry in enumerate(entries[1:], 1):
        above, last = entries[index - 1], before.get(entry.id)
        role = entry.kind == "job" and entry.title and entry.dates and not OWN_ACCOUNT.search(entry.title)
        bare = parent or not (above.dates or (last and last.kind != "entry"))
        below = entry.employer in heads[entry.id][-1].text and entry.dates not in heads[entry.id][-1].text
        # What was taken for the role's employer may be the place of the one above.
        town = entry.employer == (parent or above).place.partition(",")[0] or (
            bare and below and not ORGANISATION.search(entry.employer) and (parent or not ROLE.search(above.title))
        )
        if not role or not last or last.kind == "heading" or (entry.employer and not town):
            parent = None
        elif not parent and above.kind == "job" and _is_employer(above, entry, described=last.kind != "entry"):
            named = above.employer and (not above.title or ORGANISATION.search(above.employer))
            name, *place = filter(None, ("" if named else above.title, above.employer, above.place))
            update = {"kind": "employer", "title": "", "employer": name, "place": ", ".join(place)}
            parent = entries[index - 1] = above.model_copy(update=update)
        elif not parent and above.kind == "job" and above.employer:
            first = heads[above.id][0].text
            parent = above if above.employer in first and above.title.partition(",")[0] not in first else None
        if parent:
            link = parent.id if parent.kind == "employer" else None
            where = ", ".join(filter(None, (entry.employer, entry.place))) or parent.place
            entries[index] = entry.model_copy(update={"employer": parent.employer, "place": where, "parent": link})
    return entries


def _is_employer(above: Entry, role: Entry, *, described: bool) -> bool:
    if not above.title:
        return bool(above.employer)
    spans = (above.start or "")[:4] <= (role.start or "") and (role.end or "9")[:4] <= (above.end or "9")[:4]
    return not ROLE.search(above.title) and spans and not (described and (above.employer or AGENT.search(above.title)))


def employers_apart(lines: list[Line], entries: Sequence[Entry]) -> list[Line]:
    """An employer that stands above several roles becomes an entry of its own, and the first role another."""
    texts: dict[str | None, str] = {}
    for line in lines:
        texts[line.entry] = texts.get(line.entry, "") + (line.text if line.kind == "entry" else "")
    titles = {
        first.id: first.title
        for first, second in pairwise(entries)
        if first.title and first.employer == second.employer and second.employer not in texts[second.id]
        if first.employer in texts[first.id]
    }
    roles: dict[str, str] = {}
    for index, line in enumerate(lines):
        if line.entry in titles and line.kind == "entry" and titles[line.entry].partition(",")[0] in line.text:
            roles.setdefault(line.entry, line.id)
        if line.entry in roles:
            lines[index] = line.model_copy(update={"entry": roles[line.entry]})
    return lines
