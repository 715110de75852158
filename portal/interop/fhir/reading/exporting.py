"""A bulk export (Bulk Data Access 2.0), from its kick-off to its last file, over several turns."""

from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from portal.interop.fhir.client import retried
from portal.interop.fhir.faults import FhirFault, Outage, Refusal
from portal.interop.fhir.models import Method
from portal.interop.fhir.reading.manifests import Manifest, take_files
from portal.interop.fhir.reading.pages import spelt
from portal.interop.fhir.reading.progress import Job
from portal.interop.fhir.reading.visit import Visit

ASKING = {"Accept": "application/fhir+json", "Prefer": "respond-async"}
LONGEST_WAIT = 300  # Between two questions, in seconds, unless the server names another.
AFTER_FAILURE = 900  # An export is heavy work for the record system.


class Export:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._server, self._progress = visit, visit.server, visit.progress

    def advance(self) -> None:
        job = self._progress.job = self._progress.job or self._kick_off()
        self._visit.keep()
        try:
            if manifest := self._manifest(job):
                take_files(self._visit, job, manifest)
                self._finish(job, manifest)
        except Outage:
            raise
        except FhirFault as fault:  # Failed or expired. The marks have not moved: start another.
            if not (isinstance(fault, Refusal) and fault.is_of_credentials):
                self._drop(job)
            if self._visit.source.method == Method.EXPORT or not self._progress.has_exported:
                fault.wait = max(60 * self._visit.source.minutes, AFTER_FAILURE)
            raise

    def _kick_off(self) -> Job:
        *preferred, last = self._requests()
        for request in preferred:
            with suppress(Refusal):
                return self._ask(request)
        return self._ask(last)

    def _requests(self) -> list[str]:
        """Servers differ in the level that they export at, and some refuse a type they lack."""
        starts = [self._visit.since(type_) for type_ in self._visit.types]
        since = {"_since": spelt(min(filter(None, starts)))} if all(starts) else {}
        group = self._visit.source.group
        levels = [f"Group/{group}/$export"] if group else ["$export", "Patient/$export"]
        queries = [{"_type": ",".join(self._visit.types)} | since, since]
        return [f"{path}?{urlencode(query)}".rstrip("?") for path in levels for query in queries]

    def _ask(self, request: str) -> Job:
        """Asked once: a second kick-off after a lost answer would start a second export."""
        reply = self._server.send("GET", request, headers=ASKING)
        status = reply.headers.get("content-location")
        if reply.status != HTTPStatus.ACCEPTED or not status:
            raise FhirFault(_("The FHIR server did not start a bulk export."))
        return Job(status=self._server.url(status), types=self._visit.types)

    def _manifest(self, job: Job) -> Manifest | None:
        accept = {"Accept": "application/json"}
        try:
            reply = retried(lambda: self._server.send("GET", job.status, headers=accept))
        except Outage as outage:
            if outage.is_of_request:
                raise FhirFault(_("The bulk export failed on the FHIR server.")) from None
            raise
        if reply.status != HTTPStatus.ACCEPTED:
            return Manifest(reply.json())
        job.polls += 1
        self._visit.keep()
        seconds = reply.wait or min(2 ** min(job.polls, 10), LONGEST_WAIT)
        self._visit.turn.come_back_in(timedelta(seconds=min(seconds, 24 * 3600)))
        return None

    def _finish(self, job: Job, manifest: Manifest) -> None:
        """After an error something may be missing, so the next reading starts no later."""
        is_last = self._visit.source.method == Method.BOTH
        self._progress.has_exported = True
        exported = {file.type for file in manifest.files}
        for type_ in job.types if not job.errors else ():
            if type_ in exported or not is_last:  # A search will find what an export left out.
                reading = self._progress.of(type_)
                reading.mark, reading.search = manifest.time, None
                reading.swept = manifest.time
        self._drop(job)
        if job.errors:
            raise FhirFault(_("The bulk export was incomplete. Its errors are waiting messages."))
        if is_last:
            self._visit.turn.come_back_in(timedelta())

    def _drop(self, job: Job) -> None:
        """The server may then delete its copy of the hospital's records."""
        if self._progress.job:
            self._progress.job = None
            self._visit.keep()
            with suppress(FhirFault):
                self._server.send("DELETE", job.status)
