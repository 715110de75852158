"""The unmapped codes of a hospital, commonest first. Only counts are read, never a chart."""

from collections import defaultdict
from dataclasses import dataclass, field

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.approval.models import State
from knowledge.facts import Code
from portal.chart.codes.local import LONGEST, Local, unknown
from portal.chart.codes.models import Mapping, Usage


@dataclass(slots=True)
class Unmapped:
    local: Local
    facts: int
    names: list[str]
    units: str
    rejection: str = ""  # The last answer, if a reviewer turned it down, and why.
    reach: float = 0  # The share of facts that are dealt with once the list is, as far as this.


@dataclass(slots=True)
class Survey:
    """Of one catalogue. The counts are of current facts."""

    facts: int = 0
    known: int = 0
    mapped: int = 0
    not_needed: int = 0
    in_review: int = 0
    unmapped: list[Unmapped] = field(default_factory=list)

    @property
    def open(self) -> int:
        return sum(each.facts for each in self.unmapped)

    @property
    def rare(self) -> int:
        answered = self.known + self.mapped + self.not_needed + self.in_review
        return max(self.facts - answered - self.open, 0)


def survey(kind: str, *, by: User, reopened: Mapping | None = None) -> Survey:
    """`reopened` is a mapping to be answered anew, which is then all that is listed."""
    require(by, Right.MANAGE, Right.APPROVE)
    if reopened:
        return Survey(unmapped=[Unmapped(reopened.local, 0, [reopened.name], reopened.units)])
    common = Usage.objects.filter(organisation=by.organisation_id, kind=kind, is_common=True)
    rows = common.filter(facts__gt=0).order_by("-facts", "words", "key")
    used = defaultdict(list)
    for facet, key, words, facts in rows.values_list("facet", "key", "words", "facts"):
        used[facet, "" if facet == Usage.Facet.CODE else key].append((key, words, facts))
    every, known = (sum(row[2] for row in used[facet, ""]) for facet in ("all", "known"))
    found = Survey(facts=every, known=known)
    answers = _answers(kind, by)
    for key, (system, code), facts in used["code", ""]:
        names, units = ([row[1][0] for row in used[facet, key]] for facet in ("name", "unit"))
        local = Local(kind, system, code, next(iter(names), ""))
        if local.key == key:  # Else its only name is spelt in ways that are each too rare to show.
            _place(
                found,
                Unmapped(local, facts, names[:3], ", ".join(units)[:LONGEST]),
                answers.get(key),
            )
    done = found.facts - found.open - found.rare
    for each in found.unmapped:
        done += each.facts
        each.reach = done / max(found.facts, done)
    return found


def _answers(kind: str, by: User) -> dict[str, Mapping]:
    """For each code the answer in force, else the one in review, else the last."""
    ours = Mapping.objects.filter(organisation=by.organisation_id, kind=kind).order_by("number")
    listed = ours.only("slug", "state", "concepts", "comment")
    ranks: dict[str, int] = {State.APPROVED: 2, State.IN_REVIEW: 1}
    return {each.slug: each for each in sorted(listed, key=lambda each: ranks.get(each.state, 0))}


def _place(found: Survey, each: Unmapped, answer: Mapping | None) -> None:
    kind, system, code, name = each.local
    if answer and answer.state == State.APPROVED:
        found.mapped += each.facts * bool(answer.concepts)
        found.not_needed += each.facts * (not answer.concepts)
    elif answer and answer.state == State.IN_REVIEW:
        found.in_review += each.facts
    elif not unknown(kind, name, (Code(system, code),)):  # A later release has come to know it.
        found.known += each.facts
    else:
        if answer and answer.state == State.REJECTED:
            each.rejection = f"{answer.answer}: {answer.comment}".rstrip(": ")
        found.unmapped.append(each)
