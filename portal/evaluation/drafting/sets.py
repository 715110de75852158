"""Dialogues with the note that a person wrote from each, and summaries that people scored."""

from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.evaluation.claims.sets import Summary, summaries_in
from portal.evaluation.claims.tables import Folder, fault

# The dialogue, the reference, and a column that tells the set.
COLUMNS = {
    "aci-bench": ("dialogue", "note", "encounter_id"),
    "mts-dialog": ("dialogue", "section_text", "section_header"),
}


class Visit(NamedTuple):
    dialogue: str
    reference: str


def sets_in(path: Path) -> tuple[dict[str, list[Visit]], list[Summary]]:
    folder = Folder(path)
    visits = {
        name: [Visit(*map(row.text, columns[:2])) for row in folder.rows(*columns)]
        for name, columns in COLUMNS.items()
    }
    summaries = summaries_in(folder)
    if not (summaries or any(visits.values())):
        message = _("No dialogues with notes are here. It needs files of ACI-Bench or MTS-Dialog.")
        raise fault(path, message)
    return visits, summaries
