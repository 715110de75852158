"""Who a patient is and which encounter is meant, as the banner and the list say it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from governance.subjects.models import Encounter, Patient
from knowledge.facts import Fact, Status
from portal.chart.pages.ages import age
from portal.chart.pages.rows import Tag


@dataclass(frozen=True, slots=True, kw_only=True)
class Identity:
    patient: Patient
    age: str
    death: str

    @property
    def name(self) -> str:
        return self.patient.name or _("Name not recorded")


@dataclass(frozen=True, slots=True)
class Visit:
    encounter: Encounter

    @property
    def period(self) -> str:
        start, end = (time and _day(time) for time in (self.encounter.start, self.encounter.end))
        if start and end and start != end:
            return f"{start} – {end}"
        if start and self.encounter.is_open:
            return _("since %(day)s") % {"day": start}
        return start or (_("until %(day)s") % {"day": end} if end else _("undated"))

    @property
    def state(self) -> Tag:
        if self.encounter.is_open:
            return Tag(pgettext("encounter", "Ongoing"), "info")
        return Tag(pgettext("encounter", "Closed"))


def identity(
    patient: Patient, person: Fact | None, encounter: Encounter | None, latest: Encounter | None
) -> Identity:
    """`person` is the patient's own fact, which knows of a death.

    De-identified charts are dated in the future, and there `latest` says what day it is.
    """
    now = timezone.now()
    today = max(_day(now), _day_of(latest, now))
    died = person.until.day if person and person.until else ""
    death = _("Died %(day)s") % {"day": died} if died else ""
    if person and person.status is Status.DONE:
        death, today = death or _("Died"), ""
    years = _age(patient.born, _day_of(encounter, now), today=today, died=died)
    return Identity(patient=patient, age=years or _("Age unknown"), death=death)


def _age(born: str, day: str, *, today: str, died: str) -> str:
    """Age on the day of the encounter, said to be so wherever it is not also the age today."""
    if died and (not day or day >= died):
        last = age(born, died)
        return last and _("%(age)s at death") % {"age": last}
    then, now = age(born, day), age(born, today)
    return _("%(age)s at this encounter") % {"age": then} if then and then != now else now


def _day_of(encounter: Encounter | None, now: datetime) -> str:
    if encounter is None:
        return ""
    time = encounter.as_of(now) if encounter.is_open else encounter.end or encounter.start
    return _day(time) if time else ""


def _day(time: datetime) -> str:
    return timezone.localdate(time).isoformat()
