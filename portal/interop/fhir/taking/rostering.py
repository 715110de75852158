"""A batch's news, for the roster."""

from collections import defaultdict
from collections.abc import Container

from django.utils import timezone

from portal.chart.entries import Unreadable
from portal.chart.fhir.values import one, string, word
from portal.chart.times import end_of, moment_of
from portal.interop import roster
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking import charted
from portal.interop.fhir.taking.gathering import Batch
from portal.interop.fhir.taking.sent import Sent
from portal.interop.fhir.taking.staffing import Staffing
from portal.interop.roster.ending import AFTER_DISCHARGE

TOLD = ("Practitioner", "PractitionerRole", "CareTeam", "Encounter")


def tell_roster(source: FhirSource, batch: Batch, rejected: Container[str]) -> dict[str, str]:
    """Why each resource that could not be used was not, by its key."""
    news = [each for each in batch.news if each.type in TOLD and each.key not in rejected]
    if not news:
        return {}
    teller, faults = Teller(source, batch, news), {}
    for each in sorted(news, key=lambda each: TOLD.index(each.type)):
        try:
            teller.tell(each)
        except Unreadable as fault:
            faults[each.key] = str(fault)
    try:
        roster.place(source, teller.placements.values())
    except Unreadable as fault:
        faults |= dict.fromkeys(teller.placements, str(fault))
    return faults


class Teller:
    def __init__(self, source: FhirSource, batch: Batch, news: list[Sent]) -> None:
        self._source, self._batch, self._staffing = source, batch, Staffing(source, batch)
        stays = [each.key for each in news if each.type == "Encounter"]
        subjects = [each.subject for each in news if each.type == "CareTeam"]
        self._patients = charted.holders(source, [*stays, *subjects])
        self.placements: dict[str, roster.Placement] = {}  # By key, to be placed together.
        self._about: dict[str, list[Sent]] = defaultdict(list)
        self._namesakes: dict[str, list[Sent]] = defaultdict(list)
        for each in batch.everything:
            for name in each.names if each.type == "Practitioner" else ():
                self._namesakes[name].append(each)
            for key in each.about:
                self._about[batch.named[key].key if key in batch.named else key].append(each)

    def tell(self, sent: Sent) -> None:
        body = sent.body
        match sent.type:
            case "Practitioner":
                self._enrol(sent)
            case "PractitionerRole":
                self._enrol(self._batch.follow(sent, one(body, "practitioner"), "Practitioner"))
            case "CareTeam" if not sent.subject:
                if self._source.staff_system:
                    roster.staff(self._source, [self._staffing.team(sent)])
            case "CareTeam" if not sent.about:  # A stay's own is placed with that stay.
                if patient_id := self._patients.get(sent.subject):
                    self.placements[sent.key] = self._staffing.own_team(sent, patient_id)
            case "Encounter" if word(body, "status") != "planned":
                patient_id = self._patients.get(sent.key)
                if patient_id and not self._is_history(sent):
                    teams = self._about[sent.key]
                    self.placements[sent.key] = self._staffing.stay(sent, patient_id, teams)

    def _is_history(self, stay: Sent) -> bool:
        """The roster would see so too, but a first load is years of these."""
        end = moment_of(string(one(stay.body, "period"), "end"), self._source.organisation.zone)
        is_finished = word(stay.body, "status") == "finished"
        return bool(is_finished and end and end_of(end) + AFTER_DISCHARGE < timezone.now())

    def _enrol(self, person: Sent | None) -> None:
        """Of several records with one staff number, an active one counts."""
        if not (person and (told := self._staff(person))):
            return
        others = (self._staff(each) for name in person.names for each in self._namesakes[name])
        active = (each for each in others if each and each.number == told.number and each.is_active)
        if refused := roster.enrol(self._source, [told if told.is_active else next(active, told)]):
            raise refused[0][1]

    def _staff(self, person: Sent) -> roster.Staff | None:
        return self._staffing.staff(person, self._about[person.key])
