"""A run's answer as plain values, whether it has finished or not. The caller checks access."""

from dataclasses import dataclass

from agents.answering.routing import Way
from agents.answering.trail import Trail, fields_of
from agents.answering.values import Reflection, Round
from agents.runs.candidates import candidate_of
from agents.runs.models import Run, Sentence
from agents.runs.paragraphs import joined
from agents.teams.compute.diagnosis.intake import RED_FLAG
from knowledge.facts import Finding, Gap, Language


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    way: Way
    language: Language
    urgent: list[Finding]  # Red flags. They show before all else.
    sentences: list[Sentence]  # The model's that stand, or an easy case's fixed reply.
    quotes: list[Sentence]  # Code's, from the library and the chart. They are there at once.
    left_out: list[Sentence]  # The model's that failed the check, or were replaced.
    risks: list[Finding]  # The others: conflicts between sources, allergies.
    gaps: list[Gap]
    rounds: tuple[Round, ...]
    reflection: Reflection | None  # None until a model has written a whole answer.

    @property
    def text(self) -> str:
        """The sentences or, where none of them cites anything, the quotes after them."""
        if any(sentence.sources for sentence in self.sentences):
            return joined([s.text for s in self.sentences], self.language, listed=False)
        return "\n".join(sentence.text for sentence in (*self.sentences, *self.quotes))

    @property
    def is_covered(self) -> bool:
        return all(gap.code != "not_covered" for gap in self.gaps)


def answer_of(run: Run) -> Answer | None:
    """The lead's. None until its first step is done, and for a failed or cancelled run."""
    steps = list(run.steps.filter(position=0).select_related("skill").order_by("part"))
    candidate = candidate_of(run, only=steps[0].skill)
    if candidate is None or not candidate.paragraphs:
        return None
    paragraphs = {paragraph.field: paragraph for paragraph in candidate.paragraphs}
    written, quoted = (paragraphs[field] for field in fields_of(steps[0].skill.assistant))
    trail = Trail.load(steps[-1].output)
    return Answer(
        way=trail.story.way,
        language=run.language,
        urgent=[risk for risk in candidate.risks if risk.kind == RED_FLAG],
        sentences=written.standing,
        quotes=quoted.standing if quoted is not written else [],
        left_out=written.left_out,
        risks=[risk for risk in candidate.risks if risk.kind != RED_FLAG],
        gaps=list(dict.fromkeys([*quoted.gaps, *written.gaps, *candidate.general_gaps])),
        rounds=trail.story.rounds,
        reflection=trail.reflection,
    )
