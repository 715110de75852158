"""NLI4CT: statements about one section of one or two trial reports, as JSON or JSON Lines."""

from collections.abc import Iterator
from itertools import islice

import orjson
from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.files import File
from portal.evaluation.claims.labelled import Claim
from portal.evaluation.claims.tables import HEAD, Folder, Row, fault, folded, text_of

SECTIONS = ("Intervention", "Eligibility", "Results", "Adverse Events")
FIELDS = ("Statement", "Label", "Section_id", "Primary_id", "Secondary_id")
TRIAL = "Clinical Trial ID"
LABELS = {"Entailment": True, "Contradiction": False}

Record = dict[str, object]  # By folded name.


def statements_in(folder: Folder) -> list[Claim]:
    statements, trials = [], {}
    for file in filter(_belongs, folder.files):
        for where, record in _records_in(file):
            if folded(TRIAL) in record:
                trials[folded(str(record[folded(TRIAL)]))] = record
            else:
                cells = {name: str(record.get(folded(name)) or "").strip() for name in FIELDS}
                statements.append(Row(where, cells))
    return [_claim_of(row, trials) for row in statements]


def _claim_of(row: Row, trials: dict[str, Record]) -> Claim:
    """The label is about the whole section. The first words say which trial a source is."""
    section = row.one_of("Section_id", {name: name for name in SECTIONS})
    sources = []
    for role, name in (
        ("Primary", row.text("Primary_id")),
        ("Secondary", row.cells["Secondary_id"]),
    ):
        if name:
            lines = trials.get(folded(name), {}).get(folded(section))
            if not isinstance(lines, list):
                message = _("No file has the section “%(section)s” of the trial “%(trial)s”.")
                raise fault(row.where, message % {"section": section, "trial": name[:80]})
            body = (str(line).strip() for line in lines)
            sources.append("\n".join([f"{role} trial, {section}", *body]))
    return Claim(row.text("Statement"), tuple(sources), row.one_of("Label", LABELS))


def _belongs(file: File) -> bool:
    if file.format not in ("json", "jsonl"):
        return False
    try:
        head = folded("".join(line[:100_000] for line in islice(file.lines(), HEAD)))
    except Unreadable as error:
        raise fault(file.name, str(error)) from None
    return folded(TRIAL) in head or all(folded(name) in head for name in FIELDS[2:4])


def _records_in(file: File) -> Iterator[tuple[str, Record]]:
    """As published, a file is one trial, or an object of statements by their ids."""
    text = text_of(file)
    if file.format == "jsonl":
        for number, line in enumerate(
            text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1
        ):
            if line.strip():
                where = f"{file.name}:{number}"
                yield where, _record_of(_parsed(line, where), where)
    elif folded(TRIAL) in (whole := _record_of(_parsed(text, file.name), file.name)):
        yield file.name, whole
    else:
        for number, statement in enumerate(whole.values(), 1):
            where = f"{file.name} #{number}"
            yield where, _record_of(statement, where)


def _parsed(text: str, where: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise fault(where, _("This is not JSON (%s).") % error) from None


def _record_of(value: object, where: str) -> Record:
    if not isinstance(value, dict):
        raise fault(where, _("This must be a JSON object."))
    return {folded(name): field for name, field in value.items()}
