"""Rules, sources and the policy as evidence: any version that has ever been in force."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import CharField, QuerySet
from django.db.models.functions import MD5, Cast, Concat, Left
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from governance.access.rights import Right, holds
from governance.accounts.languages import active_language
from governance.accounts.models import Organisation, User
from governance.approval.models import State
from governance.approval.presenters import texts_of
from governance.sources import Card, Source, uuids
from knowledge.drugs.rules import Rule
from knowledge.formulary import loading, presenters
from knowledge.formulary.models import DrugKnowledge, DrugPolicy, DrugRule, DrugSource

MODELS: dict[str, tuple[type[DrugKnowledge], ...]] = {
    "drug_rule": (DrugRule, DrugSource),
    "drug_source": (DrugSource,),
    "drug_policy": (DrugPolicy,),
}
KINDS = tuple(MODELS)
Found = tuple[Source, DrugKnowledge, Rule | None]


class FormularyShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        if not holds(by, Right.SEARCH):
            return {}
        found = _found(sources, organisation=by.organisation_id, state__in=_RELEASED)
        cards = {s: _card(s, row, rule) for s, row, rule in found if row.number == s.version}
        written = (s for s in sources if _is_written(s, [by.organisation_id]))
        return cards | {source: _written(source) for source in written}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        numbers = {s: row.number for s, row, _rule in _found(sources, state=State.APPROVED)}
        hospitals = list(Organisation.objects.values_list("id", flat=True))
        written = (source for source in sources if _is_written(source, hospitals))
        numbers |= {source: loading.changes_in(UUID(source.id)) for source in written}
        return {source: numbers.get(source) for source in sources}


_RELEASED = (State.APPROVED, State.RETIRED)


def _is_written(source: Source, hospitals: Collection[UUID]) -> bool:
    return source.kind == "drug_source" and source.id in map(str, hospitals)


def _found(sources: Collection[Source], **where: Any) -> Iterator[Found]:
    """Each version that a source names, or that holds the rule which it names."""
    starts = [str(id_)[: loading.SHARED].replace("-", "") for id_ in uuids(s.id for s in sources)]
    key = MD5(Concat(Cast("organisation", CharField()), "slug", output_field=CharField()))
    for model in (DrugRule, DrugSource, DrugPolicy):
        rows: QuerySet[Any] = model.objects.alias(start=Left(key, 16)).select_related("approver")
        for row in rows.filter(start__in=starts, **where):
            asked = [s for s in sources if model in MODELS[s.kind]]
            own = row.key
            yield from ((source, row, None) for source in asked if source.id == own)
            inside = [s for s in asked if s.id != own and s.id.startswith(own[: loading.SHARED])]
            if inside and model is DrugSource:
                rules = {loading.id_of(rule, own): rule for rule in row.contents.rules}
                yield from ((s, row, rules[s.id]) for s in inside if s.id in rules)


def _card(source: Source, row: DrugKnowledge, rule: Rule | None) -> Card:
    card = Card(
        source=source,
        patient_id=None,
        label=str(capfirst(row._meta.verbose_name)),
        title=str(row),
        when=_("Version %(number)s") % {"number": row.number},
        filing=((_("Author"), row.written_by), (_("Reviewed by"), str(row.approver))),
        if_withdrawn=_("This is no longer in force."),
    )
    if isinstance(row, DrugRule):
        return _of_rule(card, row.rule)
    texts = texts_of(row) | dict.fromkeys(
        ("slug", "title_zh", "title_en", "left_out", "remarks"), ""
    )
    if isinstance(row, DrugPolicy):
        return replace(card, details=_details(DrugPolicy, texts | presenters.policy_texts(row)))
    assert isinstance(row, DrugSource)
    if rule is None:
        return replace(card, details=_details(DrugSource, texts | presenters.source_texts(row)))
    held = _details(DrugSource, {name: texts[name] for name in ("edition", "valid_until")})
    card = replace(card, filing=((card.label, card.title), *held, *card.filing))
    return _of_rule(card, replace(rule, references=rule.references or row.contents.references))


def _of_rule(card: Card, rule: Rule) -> Card:
    line = presenters.line_of((), rule)
    passage = next((each.passage for each in rule.references if each.passage), None)
    return replace(
        card,
        label=str(capfirst(DrugRule._meta.verbose_name)),
        title=f"{line.drugs}: {line.check}",
        text=line.text,
        details=((presenters.label_of(DrugRule, "severity"), line.severity), *line.details),
        url=reverse("library:passage", args=[passage.id]) if passage else "",
    )


def _written(source: Source) -> Card:
    return Card(
        source=source,
        patient_id=None,
        label=str(capfirst(DrugSource._meta.verbose_name)),
        title=loading.WRITTEN[active_language()],
        text=_("Each rule has its own version. The policy says where they are complete."),
    )


def _details(model: type[DrugSource | DrugPolicy], texts: dict[str, str]) -> tuple[Any, ...]:
    return tuple((presenters.label_of(model, name), text) for name, text in texts.items() if text)
