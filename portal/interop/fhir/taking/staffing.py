"""What Practitioners, their roles, CareTeams and Encounters say of who works where, for whom."""

from collections.abc import Iterator
from uuid import UUID

from django.utils import timezone

from governance.accounts.models import Role
from portal.chart.fhir.reading import is_error
from portal.chart.fhir.values import (
    Node,
    choose,
    many,
    one,
    person_name,
    string,
    table,
    terms,
    word,
)
from portal.chart.times import end_of, moment_of
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.gathering import DEPTH, Batch
from portal.interop.fhir.taking.sent import Sent
from portal.interop.roster import Placement, Staff, Team

# HL7's practitioner-role codes, SNOMED CT's general occupations, and Chinese titles.
ROLES = table(
    {
        Role.DOCTOR: "doctor, physician, 158965000, 309343006, 112247003, 304292004, 66862007,"
        " 医生, 医师, 住院医师,"
        " 主治医师, 副主任医师, 主任医师",
        Role.NURSE: "nurse, 106292003, 224535009, 护士, 护师, 主管护师, 护士长",
        Role.PHARMACIST: "pharmacist, 46255001, 药师, 临床药师, 主管药师",
    }
)
IN_CHARGE = {"atnd", "attender", "pprf", "primary performer"}
WARDS = {"wa", "ward", "病区"}
NOT_NOW = ("planned", "reserved")


class Staffing:
    def __init__(self, source: FhirSource, batch: Batch) -> None:
        self._system, self._batch = source.staff_system, batch
        self._zone = source.organisation.zone

    def staff(self, person: Sent, roles: list[Sent]) -> Staff | None:
        """Of several posts, a department or a role is taken only where they agree on it."""
        if not (number := self._number(many(person.body, "identifier"))):
            return None
        posts = [role for role in roles if self._holds(role.body)]
        homes = {self._department(post, one(post.body, "organization")) for post in posts} - {""}
        kinds = {kind for post in posts if (kind := choose(post.body, "code", ROLES))}
        return Staff(
            number,
            person_name(person.body),
            department=homes.pop() if len(homes) == 1 else "",
            role=kinds.pop() if len(kinds) == 1 else None,
            is_active=self._holds(person.body),
        )

    def team(self, team: Sent) -> Team:
        home = self._department(team, one(team.body, "managingOrganization"))
        return Team(string(team.body, "name"), department=home, members=self._members(team))

    def own_team(self, team: Sent, patient_id: UUID) -> Placement:
        """One patient's CareTeam, apart from any stay."""
        members = self._members(team)
        return Placement(patient_id, visit=team.key, attending=members, is_over=not members)

    def stay(self, stay: Sent, patient_id: UUID, teams: list[Sent]) -> Placement:
        body = stay.body
        is_over = word(body, "status") in ("finished", "cancelled") or is_error(body)
        if word(body, "status") == "cancelled" or is_error(body):
            return Placement(patient_id, visit=stay.key, is_over=True)
        doctors = [
            self._person(stay, one(each, "individual"))
            for each in many(body, "participant")
            if (not each.get("type") or IN_CHARGE.intersection(terms(each, "type")))
            and (is_over or self._holds(each))
        ]
        doctors += [number for team in teams for number in self._members(team)]
        return Placement(
            patient_id,
            visit=stay.key,
            department=self._department(stay, one(body, "serviceProvider")),
            ward=self._ward(stay),
            attending=tuple(dict.fromkeys(filter(None, doctors))),
            is_over=is_over,
        )

    def _members(self, team: Sent) -> tuple[str, ...]:
        if word(team.body, "status") not in ("", "active") or not self._holds(team.body):
            return ()
        serving = (each for each in many(team.body, "participant") if self._holds(each))
        return tuple(filter(None, (self._person(team, one(each, "member")) for each in serving)))

    def _person(self, holder: Sent, reference: Node) -> str:
        if role := self._batch.follow(holder, reference, "PractitionerRole"):
            holder, reference = role, one(role.body, "practitioner")
        person = self._batch.follow(holder, reference, "Practitioner")
        return self._number(many(person.body if person else reference, "identifier"))

    def _number(self, identifiers: list[Node]) -> str:
        ours = (
            string(each, "value")
            for each in identifiers
            if string(each, "system") == self._system and word(each, "use") != "old"
        )
        return next(ours, "") if self._system else ""

    def _department(self, holder: Sent, reference: Node) -> str:
        """Not the hospital itself: all who serve there would share one team."""
        found = self._batch.follow(holder, reference, "Organization")
        is_part = found and (found.body.get("partOf") or "dept" in terms(found.body, "type"))
        return string(found.body, "name") if found and is_part else ""

    def _ward(self, stay: Sent) -> str:
        """Of where the patient is or, once they have left, of where they last were."""
        visited = [e for e in many(stay.body, "location") if word(e, "status") not in NOT_NOW]
        present = [e for e in visited if word(e, "status") != "completed" and self._holds(e)]
        for each in reversed(present or visited):
            places = list(self._places(stay, one(each, "location")))
            kinds = [set(terms(place, "physicalType")) for place in places]
            wards = [place for place, kind in zip(places, kinds, strict=True) if kind & WARDS]
            if wards or (places and not kinds[0]):
                return string((wards or places)[0], "name")
        return ""

    def _places(self, holder: Sent, reference: Node) -> Iterator[Node]:
        """A place, and those that it is a part of."""
        for _ in range(DEPTH):
            if not (place := self._batch.follow(holder, reference, "Location")):
                return
            yield place.body
            holder, reference = place, one(place.body, "partOf")

    def _holds(self, node: Node) -> bool:
        end = moment_of(string(one(node, "period"), "end"), self._zone)
        return word(node, "active") != "false" and not (end and end_of(end) <= timezone.now())
