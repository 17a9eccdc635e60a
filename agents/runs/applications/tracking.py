"""What is done with applications: naming one from its advert, marking it as sent, and listing all as CSV."""

from collections.abc import Sequence
from datetime import date

from ..store.applications import LONGEST_LINK, Application, Applications, Details
from ..store.records import one_line
from ..store.uploads import Upload

_OPENING = 20_000  # characters of an advert
_COLUMNS = ("employer", "role", "status", "link", "added", "deadline", "sent", "interview", "notes", "files", "runs")


def details_from(advert: str, link: str = "") -> Details:
    from ...cv.advert import employer, job_title

    opening = advert[:_OPENING]
    return Details(employer=one_line(employer(opening)), role=one_line(job_title(opening)), link=link[:LONGEST_LINK])


def mark_sent(applications: Applications, application: Application, files: Sequence[Upload], today: date) -> None:
    """Keeps the files as they are now, whatever becomes of the run."""
    details = application.details
    applications.keep_files(application.id, files)
    status = "sent" if details.status == "preparing" else details.status
    applications.update(application.id, details.model_copy(update={"status": status, "sent": details.sent or today}))


def as_csv(applications: Sequence[Application]) -> bytes:
    import pandas as pd

    from ..views.tables import to_csv

    rows = [
        item.details.model_dump(mode="json")
        | {"added": item.created.date().isoformat(), "files": "\n".join(item.files), "runs": len(item.runs)}
        for item in applications
    ]
    return to_csv(pd.DataFrame(rows, columns=list(_COLUMNS)))
