"""One message into the charts, whole or not at all, whether it came by a link or in a file."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from portal.chart.clashes import Names
from portal.chart.entries import Unreadable
from portal.chart.writing.writer import Writer, lock_charts
from portal.interop import roster
from portal.interop.feeding import refuse_mended_merge
from portal.interop.hl7 import receipts
from portal.interop.hl7.charting import care, moves, people, staff, stays
from portal.interop.hl7.charting.facts import Revision
from portal.interop.hl7.charting.held import Held
from portal.interop.hl7.message import Message
from portal.interop.hl7.models import Sender
from portal.interop.hl7.reading.events import Passage, Reading, read
from portal.interop.hl7.reading.updates import Number, Numbering, Values, Visit


def chart(message: Message, writer: Writer, where: str, link: Sender | None = None) -> None:
    """`writer` is for this message alone. Raises `Unreadable`, and then nothing has changed."""
    hospital, report = writer.organisation, writer.report
    reading = read(message, link.numbering if link else Numbering(), hospital.zone)
    _check_sender(reading, writer, link)
    if not (reading.passages or reading.staff):
        report.skipped += 1
        return
    with transaction.atomic():
        lock_charts(hospital.id)
        receipt = receipts.receipt_for(message, hospital, link)
        if receipts.is_resend(receipt):
            for passage in reading.passages:
                _meet_again(passage, writer, where)
            return
        if link:
            staff.enrol(link, reading.staff, reading.context)
        for passage in reading.passages:
            _Charter(passage, reading, writer, where, link).run()
        if not report.rejected:
            receipt.save()
        elif not writer.user:  # A person's refusal has to stay in the trail.
            raise Unreadable(report.rejected[0].why)


def _check_sender(reading: Reading, writer: Writer, link: Sender | None) -> None:
    if reading.staff and not link:
        raise Unreadable(_("Staff are taken only from an approved link, and not from a file."))
    if not any(passage.prior for passage in reading.passages):
        return
    if writer.user:
        raise Unreadable(_("An upload cannot merge records or move a visit. Send it by a link."))
    refuse_mended_merge()  # A changed number and a moved visit join charts as surely.


def _meet_again(passage: Passage, writer: Writer, where: str) -> None:
    """An import still reports the patient, and gives them to its care team."""
    if person := people.numbered(passage.who.number, writer):
        people.admit(passage.who, person, None, writer, where)
    writer.report.unchanged += len(passage.updates) + bool(passage.visit)


class _Charter:
    def __init__(
        self, passage: Passage, reading: Reading, writer: Writer, where: str, link: Sender | None
    ) -> None:
        self._passage, self._reading, self._context = passage, reading, reading.context
        self._writer, self._where, self._link = writer, where, link

    def run(self) -> None:
        passage, writer, stamp = self._passage, self._writer, self._context.stamp
        if passage.prior and self._reading.merges:
            moves.merge_records(passage.who, passage.prior, writer, self._where)
        person = people.find(passage.who, writer)
        may_describe = stamp if self._context.type == "ADT" else None
        if not (patient_id := people.admit(passage.who, person, may_describe, writer, self._where)):
            return
        if person and person.merged_into and passage.visit:
            said = passage.visit.update
            names = Names(person.id, person.merged_into).of(*said.names)
            passage.visit.update = replace(said, names=names)
        if passage.prior and self._reading.moves:
            self._move(passage.prior, patient_id)
        elif passage.visit and not self._reading.moves:
            self._join(passage.visit, patient_id)
        self._revise(patient_id)
        if not person or self._context.type == "MDM":  # Either may tell the chart's language.
            writer.finish()

    def _move(self, old: Number, patient_id: UUID) -> None:
        prior = people.numbered(old, self._writer)
        if not prior or prior.chart_id == patient_id:
            return
        for names in self._passage.prior_visits:
            for stay in stays.candidates(names, self._revision(prior.chart_id))[-1:]:
                moves.move_visit(stay, patient_id, self._context.stamp, self._writer, self._where)
                self._place(patient_id, stay, {})

    def _join(self, visit: Visit, patient_id: UUID) -> None:
        for prior in self._passage.prior_visits:
            revision = self._revision(patient_id)
            part = stays.join(prior, visit, revision, self._context.stamp)
            if part and part.fact_id:
                roster.release(patient_id, part.fact_id)
            self._write(revision)

    def _revise(self, patient_id: UUID) -> None:
        revision, visit = self._revision(patient_id), self._passage.visit
        stay, is_news = stays.settle(visit, revision, self._context) if visit else (None, False)
        names = [stay.entry.address.identifier, *stay.entry.aliases] if stay else []
        names = names or list(visit.update.names if visit else ())
        revision.take(self._passage.updates, names, self._context.stamp)
        written = self._write(revision)
        if visit and stay and is_news:
            stay.fact_id = written.get(stay.entry.address.identifier)
            self._place(patient_id, stay, visit.care)
        elif visit and stay and self._is_only_word_on_care(patient_id, stay):
            self._place(patient_id, stay, visit.care)

    def _is_only_word_on_care(self, patient_id: UUID, stay: Held) -> bool:
        """Another link may have had a later word on the stay, and named nobody."""
        is_adt = self._context.type == "ADT"
        return bool(is_adt and stay.fact_id and not roster.is_placed(patient_id, stay.fact_id))

    def _place(self, patient_id: UUID, stay: Held, said: Values) -> None:
        if self._link and stay.fact_id:
            care.follow(self._link, patient_id, stay.fact_id, stay.entry.address.identifier, said)

    def _revision(self, patient_id: UUID) -> Revision:
        return Revision(patient_id, self._context.zone, self._where)

    def _write(self, revision: Revision) -> dict[str, UUID]:
        """Gives the facts by their identifiers."""
        self._writer.report.unchanged += revision.late
        changes = self._writer.write(entries) if (entries := revision.entries()) else ()
        if any(each.head and each.head.patient_id != each.patient_id for each in changes):
            raise Unreadable(_("It is about a visit that has been moved to another patient."))
        return {change.entry.address.identifier: change.fact_id for change in changes}
