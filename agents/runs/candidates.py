"""A run's output, put together from its steps. It is not part of the record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from agents.catalog.models import Skill
from agents.checking.omissions import omissions
from agents.runs import sentences
from agents.runs.clearance import withheld_in
from agents.runs.merging import merged
from agents.runs.models import Run, Sentence, Step
from agents.runs.outputs import Output
from agents.runs.paragraphs import joined
from agents.runs.queries import members_of
from agents.teams.definition import Field
from agents.teams.drafts import BACKGROUND
from governance import statements
from governance.accounts.languages import LOCALES
from knowledge.facts import Finding, Gap, Language, Severity


@dataclass(frozen=True, slots=True, kw_only=True)
class Paragraph:
    assistant: str
    field: Field
    language: Language
    standing: list[Sentence]  # What the doctor is offered.
    folded: list[Sentence]  # The model's that failed the check or added nothing.
    replaced: list[Sentence]  # Code's that the model's have retold.
    gaps: list[Gap]
    is_composing: bool

    @property
    def title(self) -> str:
        return self.field.title[self.language]

    @property
    def text(self) -> str:
        return joined([s.text for s in self.standing], self.language, listed=self.field.listed)

    @property
    def left_out(self) -> list[Sentence]:
        """What a reader is shown of `folded`: a repair that changed nothing is there once."""
        return list({(s.text, s.verdict, *s.handles): s for s in self.folded}.values())


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    paragraphs: list[Paragraph]
    general_gaps: list[Gap]  # Those that belong to no paragraph.
    findings: list[Finding]
    risks: list[Finding]  # Worst first.

    @property
    def general_codes(self) -> set[str]:
        return {gap.code for gap in self.general_gaps}


def candidate_of(run: Run, *, only: Skill | None = None, cited: bool = True) -> Candidate | None:
    """What there is so far, the lead's first. A failed or cancelled run leaves nothing.

    A page shows `only` one member's paragraphs, under what the whole team found and lacked, and
    needs no sources `cited`.
    """
    steps = [] if run.is_void else _steps(run.id)
    members = [step for step in steps if not step.part]
    if not any(member.has_written for member in members):
        return None
    shown = [step for step in steps if only is None or step.skill_id == only.id]
    paragraphs = list(_paragraphs(shown, run, cited, withheld_in(steps)))
    findings = _findings(steps, _omissions(shown, [(p.title, p.text) for p in paragraphs], run))
    return Candidate(
        paragraphs=paragraphs,
        general_gaps=list(dict.fromkeys(g for m in members for g in _gaps_of(m, run.language))),
        findings=[f for f in findings if f.severity == Severity.INFO],
        risks=[f for f in findings if f.severity != Severity.INFO],
    )


def risks_in(run: Run, assistant: str, sections: Sequence[tuple[str, str]]) -> list[Finding]:
    """Those of a document's titles and texts, which came of this assistant's draft.

    Whatever became of the run: text that was adopted before it stopped still has them.
    """
    members = members_of(run)
    own = [member for member in members if member.skill.slug == assistant]
    findings = _findings(members, _omissions(own, sections, run))
    return [finding for finding in findings if finding.severity != Severity.INFO]


def written_before(step: Step) -> list[Sentence]:
    """What stands of the stages before this step's."""
    if not step.stage:
        return []
    earlier = [other for other in _steps(step.run_id) if other.stage < step.stage]
    return [
        s for p in _paragraphs(earlier, step.run, True, withheld_in(earlier)) for s in p.standing
    ]


def _steps(run_id: UUID) -> list[Step]:
    return statements.every(_steps_of, run_id)


def _steps_of(run_id: UUID) -> QuerySet[Step]:
    return Step.objects.filter(run=run_id).order_by("position", "part")


def _written_in(step_ids: list[UUID]) -> QuerySet[Sentence]:
    return Sentence.objects.filter(step__in=statements.any_id(step_ids)).exclude(field=BACKGROUND)


def _findings(members: Iterable[Step], more: Iterable[Finding]) -> list[Finding]:
    return merged([*(f for member in members for f in Output.load(member.output).findings), *more])


def _omissions(steps: Iterable[Step], texts: Sequence[tuple[str, str]], run: Run) -> list[Finding]:
    read = (each for s in steps if not s.part for each in Output.load(s.output).essentials)
    return omissions(list(dict.fromkeys(read)), texts, run.language)


def _gaps_of(member: Step, language: Language) -> list[Gap]:
    if member.state != Step.State.FAILED:
        return [*_shortfall(member), *Output.load(member.output).gaps.get(BACKGROUND, [])]
    names = {"title": member.skill.assistant.title[language], "why": member.failure}
    with translation.override(LOCALES[language]):
        return [Gap(member.failure_code, _("“%(title)s” is missing. %(why)s") % names)]


def _shortfall(step: Step) -> list[Gap]:
    return [Gap(step.failure_code, step.failure)] if step.failure_code else []


def _paragraphs(
    steps: Sequence[Step], run: Run, cited: bool, withheld: Set[UUID]
) -> Iterator[Paragraph]:
    rows = statements.every(_written_in, [step.id for step in steps])
    if cited:
        sentences.add_sources(rows)
    outputs = {step: Output.load(step.output) for step in steps}
    abandoned = {id_ for output in outputs.values() for id_ in output.abandoned} | withheld
    written: dict[tuple[UUID, str], list[Sentence]] = defaultdict(list)
    for sentence in rows:
        if sentence.id not in abandoned:
            written[sentence.step_id, sentence.field].append(sentence)
    for member in (step for step in steps if not step.part and step.has_written):
        for field in run.assistant(member.skill).fields:
            parts = [s for s in steps if (s.position, s.field) == (member.position, field.name)]
            code = written[member.id, field.name]
            model = [sentence for part in parts for sentence in written[part.id, field.name]]
            by_id = {sentence.id: sentence for sentence in (*code, *model)}
            chosen = (id_ for p in parts for id_ in outputs[p].standing if id_ not in withheld)
            standing = [by_id[id_] for id_ in chosen] if parts else code
            gaps = [gap for s in (member, *parts) for gap in outputs[s].gaps.get(field.name, ())]
            gaps = [g for g in gaps if not any(g.code in outputs[p].closes for p in parts)]
            yield Paragraph(
                assistant=member.skill.slug,
                field=field,
                language=run.language,
                standing=standing,
                folded=[s for s in model if s not in standing],
                replaced=[s for s in code if s not in standing],
                gaps=list(dict.fromkeys([*gaps, *(g for p in parts for g in _shortfall(p))])),
                is_composing=any(part.state == Step.State.PENDING for part in parts),
            )
