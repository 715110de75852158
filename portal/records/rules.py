"""The rules in force for a patient: as facts, as a tool, and on the shelf that opens them."""

from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.tools.registry import Tool
from governance import statements
from governance.access.models import Grant, PatientRight
from governance.accounts.languages import active_language
from governance.accounts.models import Department, Organisation, User
from governance.approval.models import State
from governance.approval.queries import approved
from governance.approval.shipped import offer
from governance.sources import Card, Source, uuids
from governance.subjects.models import Patient
from knowledge.facts import Kind, Moment, Status, Text
from knowledge.records.rules import Rule, RuleFact
from knowledge.records.shipped import shipped_rules
from portal.records import wording
from portal.records.models import RecordRule

KIND = "record_rule"
Place = Department | Organisation  # An organisation stands for no department.


def sync(organisation: Organisation) -> None:
    """Put in review each shipped rule that this organisation has not been offered yet."""
    shipped = {category: RecordRule.columns(rule) for category, rule in shipped_rules().items()}
    offer(RecordRule, shipped, organisation)


def department_of(patient: Patient) -> Place:
    """That of the care team that took the patient on last."""
    return statements.first(_department_of, patient.id) or patient.organisation


def _department_of(patient_id: UUID) -> QuerySet[Department]:
    rights = PatientRight.objects.filter(content_object=patient_id).order_by("-id")
    newest = rights.exclude(group__care_team__department=None).values(
        "group__care_team__department"
    )
    return Department.objects.filter(id=Subquery(newest[:1]))


def rules_in(place: Place) -> list[RuleFact]:
    """For each kind the approved rule, or else the shipped one; then the department's templates."""
    department = place if isinstance(place, Department) else None
    organisation_id = place.organisation_id if isinstance(place, Department) else place.id
    ids = statements.rows(_in_force, organisation_id, department.id if department else None)
    in_force = _approved(tuple(id_ for (id_,) in ids))
    now = Moment(timezone.now())
    own = [
        _fact(
            _source(row), row.rule, now, row.decided_at, str(department) * bool(row.department_id)
        )
        for row in in_force
    ]
    replaced = {fact.rule.category for fact in own if not fact.site}
    usual = (_fact(s, rule, now) for s, rule in _shipped().items() if rule.category not in replaced)
    return [*usual, *own]


def _in_force(organisation_id: UUID, department_id: int | None) -> QuerySet[RecordRule, Any]:
    theirs = Q(department=None) | Q(department=department_id)
    return approved(RecordRule, organisation_id).filter(theirs).values_list("id")


@lru_cache(maxsize=64)
def _approved(ids: tuple[UUID, ...]) -> list[RecordRule]:
    """An approved version never changes, so each is read only once."""
    return list(RecordRule.objects.filter(id__in=ids))


def _read(grant: Grant, read: Read, as_of: datetime) -> list[RuleFact]:
    return rules_in(department_of(grant.patient) if grant.patient else grant.organisation)


TOOL = Tool(
    name="record_rules",
    version=1,
    title=Text("病历书写规则", "Rules for records"),
    kinds=(Kind.RULE,),
    call=_read,
)


class RuleShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        rows = _rows(sources).filter(organisation=by.organisation_id).select_related("department")
        cards = {_source(row): _card(_source(row), row.rule, row) for row in rows}
        cards |= {s: _card(s, _shipped()[s]) for s in sources if s in _shipped()}
        return {source: cards[source] for source in sources if source in cards}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        in_force = RecordRule.objects.filter(
            organisation=OuterRef("organisation"), slug=OuterRef("slug"), state=State.APPROVED
        )
        rows = _rows(sources).annotate(live=Subquery(in_force.values("number")))
        numbers = {str(id_): number for id_, number in rows.values_list("id", "live")}
        return {s: s.version if s in _shipped() else numbers.get(s.id) for s in sources}


def _rows(sources: Collection[Source]) -> QuerySet[RecordRule]:
    ever_in_force = RecordRule.objects.filter(state__in=[State.APPROVED, State.RETIRED])
    return ever_in_force.filter(id__in=uuids(source.id for source in sources))


def _source(row: RecordRule) -> Source:
    return Source(KIND, str(row.id), row.number)


@cache
def _shipped() -> dict[Source, Rule]:
    """Each under an id that a change to its content would change."""
    ids = {uuid5(NAMESPACE_OID, repr(RecordRule.columns(r))): r for r in shipped_rules().values()}
    return {Source(KIND, str(id_), 1): rule for id_, rule in ids.items()}


def _fact(
    source: Source, rule: Rule, now: Moment, approved_at: datetime | None = None, site: str = ""
) -> RuleFact:
    return RuleFact(
        source=source,
        kind=Kind.RULE,
        category="document",
        status=Status.ACTIVE,
        name=rule.category,
        at=now,
        site=site,
        rule=rule,
        approved_at=approved_at,
    )


def _card(source: Source, rule: Rule, row: RecordRule | None = None) -> Card:
    details = [
        (_("Department"), str(row.department) if row and row.department else ""),
        (_("Regulation"), rule.basis),
        (_("Time limits"), "\n".join(wording.limits_of(rule))),
    ]
    language = active_language()
    unapproved = _("This came with the product. The hospital has not yet approved it.")
    return Card(
        source=source,
        patient_id=None,
        label=_("Rule for a document"),
        title=rule.title[language],
        when=Moment(timezone.localtime(row.decided_at)).day if row and row.decided_at else "",
        details=tuple(detail for detail in details if detail[1]),
        text="\n".join(f"{s.called(language)} · {wording.need_of(s)}" for s in rule.sections),
        cautions=() if row else (unapproved,),
        if_withdrawn=_("This rule is no longer in force."),
    )
