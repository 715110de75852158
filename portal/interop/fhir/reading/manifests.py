"""The files of an export. One at a time is on disk, and a few megabytes of it in memory."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from knowledge.formats.troubles import MB
from portal.chart.entries import Unreadable
from portal.chart.fhir.parsing import parse
from portal.chart.fhir.values import Node, is_true, many, string
from portal.chart.files import File
from portal.interop import parking
from portal.interop.fhir.client import origin_of, retried
from portal.interop.fhir.faults import FhirFault, Outage, Oversized
from portal.interop.fhir.kinds import TYPES
from portal.interop.fhir.reading.deletions import deletions_in
from portal.interop.fhir.reading.pages import instant_of, is_failure
from portal.interop.fhir.reading.progress import Job
from portal.interop.fhir.reading.visit import Visit
from portal.interop.fhir.taking.rejects import text_of

CHUNK, MAX_FILE = 4 * MB, 100_000 * MB
DELETED, ERRORS = "Bundle", "OperationOutcome"
ORDER = (*TYPES, "", DELETED, ERRORS)  # A file that is organised by patient has no type.


class Listed(NamedTuple):
    type: str
    url: str
    lines: int


class Manifest:
    def __init__(self, body: Node) -> None:
        if not (time := instant_of(body.get("transactionTime"))):
            raise FhirFault(_("The FHIR server's answer is not the manifest of an export."))
        self.time, self.needs_token = time, is_true(body, "requiresAccessToken")
        files = [_listed(string(each, "type"), each) for each in many(body, "output")]
        files = [file for file in files if file.type in (*TYPES, "")]
        files += [_listed(DELETED, each) for each in many(body, "deleted")]
        files += [_listed(ERRORS, each) for each in many(body, "error") + many(body, "outcome")]
        # An order that holds when the manifest is fetched again, with newly signed addresses.
        self.files = sorted(files, key=lambda f: (ORDER.index(f.type), f.url.partition("?")[0]))


def take_files(visit: Visit, job: Job, manifest: Manifest) -> None:
    if job.time != manifest.time:
        job.time, job.files, job.lines, job.errors = manifest.time, 0, 0, 0
    for listed in manifest.files[job.files :]:
        if listed.type not in TYPES or listed.type in job.types:
            _take_file(visit, job, manifest, listed)
        job.files, job.lines = job.files + 1, 0
        visit.keep()


def _take_file(visit: Visit, job: Job, manifest: Manifest, listed: Listed) -> None:
    with NamedTemporaryFile() as held:
        retried(lambda: _download(visit, listed.url, held, needs_token=manifest.needs_token))
        lines = filter(str.strip, File(Path(held.name), "export.ndjson").lines())
        try:
            for chunk in _chunks(islice(lines, job.lines, None)):
                _take(visit, job, manifest, list(_parsed(visit, chunk)))
                job.lines += len(chunk)
                visit.keep()
        except Unreadable as fault:
            raise FhirFault(f"{listed.type}: {fault}") from None
    if job.lines < listed.lines:
        message = _("An exported file has %(seen)d resources, and its manifest says %(total)d.")
        raise FhirFault(message % {"seen": job.lines, "total": listed.lines})


def _take(visit: Visit, job: Job, manifest: Manifest, bodies: list[Node]) -> None:
    visit.intake.take(body for body in bodies if body["resourceType"] in job.types)
    entries = (e for body in bodies if body["resourceType"] == DELETED for e in many(body, "entry"))
    visit.intake.withdraw(deletions_in(entries, visit.server.base, manifest.time))
    for outcome in filter(is_failure, bodies):
        job.errors += 1
        why = _("The server reported this error in a bulk export.")
        parking.park(visit.source, text_of(outcome), why, label=ERRORS)


def _download(visit: Visit, url: str, to: IO[bytes], *, needs_token: bool) -> None:
    """Another machine is asked only if its address was approved with the link."""
    server, elsewhere = visit.server, visit.source.files_address
    is_elsewhere = elsewhere and f"{url}/".startswith(f"{origin_of(elsewhere)}/")
    url = url if is_elsewhere else server.url(url)

    def fetch(proof: dict[str, str]) -> None:
        to.seek(0)
        to.truncate()
        with server.wire.stream("GET", url, proof | {"Accept": "application/fhir+ndjson"}) as reply:
            for piece in reply.iter_bytes():
                to.write(piece)
                if to.tell() > MAX_FILE:
                    raise Oversized(MAX_FILE)
        to.flush()

    try:
        server.authorised(fetch) if needs_token else fetch({})
    except OSError as error:
        message = _("An exported file could not be stored: %(cause)s.")
        raise Outage(message % {"cause": error.strerror}) from None


def _chunks(lines: Iterable[str]) -> Iterator[list[str]]:
    chunk, size = [], 0
    for line in lines:
        chunk.append(line)
        if (size := size + len(line)) >= CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _parsed(visit: Visit, lines: list[str]) -> Iterator[Node]:
    for line in lines:
        try:
            body = parse(line)
            if not (isinstance(body, dict) and isinstance(body.get("resourceType"), str)):
                raise Unreadable(_("This is not a FHIR resource: it has no resourceType."))
        except Unreadable as fault:
            parking.park(visit.source, line, fault, label="FHIR")
        else:
            yield body


def _listed(type_: str, item: Node) -> Listed:
    count = item.get("count")
    return Listed(type_, string(item, "url"), count if isinstance(count, int) else 0)
