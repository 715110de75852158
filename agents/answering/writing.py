"""A model's turn: it answers sentence by sentence, or asks for a further round of tools.

Code then reflects on the answer. One that scores badly is corrected once, in the step's repeat.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from agents.answering.asking import MOST_ADDED, Correction, Question
from agents.answering.comparing import compared
from agents.answering.context import Context
from agents.answering.reflecting import Review, review
from agents.answering.trail import Trail, citable, facts_before, look_after
from agents.answering.values import GOOD_ENOUGH, Change, Dimension, Reflection
from agents.checking.checker import Judgement, Verdict
from agents.checking.reassurance import without_reassurance
from agents.runs import replies
from agents.runs.attribution import is_from_library, unlabelled
from agents.runs.composing import ROUNDS, Composer
from agents.runs.failures import Failure
from agents.runs.leases import Lease
from agents.runs.models import FailureStage, Sentence, Step
from agents.runs.paragraphs import distinct, joined
from agents.runs.prompts import Brief, reasons_of
from governance.gateway import chat
from knowledge.facts import Finding, Gap, Kind, Severity, Text

NO_ANSWER = Text(
    "模型认为所查到的内容回答不了这个问题。摘录只是最接近的原文。",
    "The model found no answer in what was read. The quotes are only what came nearest.",
)


def answer(step: Step, lease: Lease) -> list[Step]:
    answerer = Answerer(step, lease, citable(facts_before(step, lease)))
    try:
        return answerer.answer()
    except replies.Unreadable:
        raise Failure(FailureStage.CHECK, "unreadable") from None


class Answerer(Composer):
    shape = Trail
    output: Trail
    brief: Question
    reply = ""
    first: Review | None = None  # Of the first answer, once that is whole.

    def answer(self) -> list[Step]:
        if not self.step.rounds:
            self._round()
            self.step.rounds = 1
        asks = self.brief.asks_in(self.reply) if self.can_repair else []
        if asks and not self._passed():
            return [look_after(self.step, self.output.story, asks, is_by_code=False)]
        if first := [sentence for sentence in self.written if not sentence.round]:
            self._reflect(first)
            self.output.findings = list(self._unsafe())
        else:
            gap = Gap("no_answer", NO_ANSWER[self.brief.language])
            self.output.gaps.setdefault(self.step.field, []).append(gap)
        if any(source.kind == Kind.PASSAGE for s in self._passed() for source in s.sources):
            self.output.closes = ["not_covered"]
        self.step.output = self.output.dump()
        return []

    def _reflect(self, written: Sequence[Sentence]) -> None:
        standing = distinct(written)[: self.brief.part.sentences]
        self.first = first = self._review(written, standing)
        self.output.reflection = Reflection(scores=first.scores, lesson=first.lesson)
        is_poor = self.output.reflection.overall < GOOD_ENOUGH
        if not (is_poor and self.can_repair):
            return
        self._save()
        so_far = joined([s.text for s in standing], self.brief.language, listed=False)
        faults = [first.faults.get(s.id) or reasons_of(s) for s in self._failed()]
        correction = Correction(answer=so_far, faults=faults, lacks=first.lacks[:MOST_ADDED])
        self.brief = replace(self.brief, correction=correction)
        self._round()
        self.step.rounds = ROUNDS
        changes = tuple(self._changes())
        final = self._review([s for s in self.written if not self._is_replaced(s)], self._passed())
        self.output.reflection = Reflection(
            scores=final.scores, before=first.scores, changes=changes, lesson=first.lesson
        )

    def _unsafe(self) -> Iterator[Finding]:
        """What the correction did not put right is a risk, wherever the answer is read."""
        for score in self.output.reflection.scores if self.output.reflection else ():
            if score.dimension is Dimension.SAFETY and score.value < GOOD_ENOUGH:
                yield Finding(
                    kind="caution_left_out", severity=Severity.WARNING, text=score.how, sources=()
                )

    def _review(self, written: Sequence[Sentence], standing: Sequence[Sentence]) -> Review:
        brief = self.brief
        return review(written, standing, brief.facts, self.output.story, brief.language)

    def _failed(self) -> list[Sentence]:
        """With those that passed and are hard to read."""
        faults = self.first.faults if self.first else {}
        own = (s for s in self.written if not s.round)
        wrong = [s for s in own if s.verdict == Verdict.UNSUPPORTED or s.id in faults]
        return wrong[: self.brief.part.sentences]

    def _is_replaced(self, sentence: Sentence) -> bool:
        """A failed sentence gives way to any correction; one that passed, only to another."""
        if sentence.id not in self.output.repairs.values():
            return False
        new = (s for s in self.written if self.output.repairs.get(s.id) == sentence.id)
        has_failed = sentence.verdict == Verdict.UNSUPPORTED
        return any(has_failed or s.verdict != Verdict.UNSUPPORTED for s in new)

    def _passed(self) -> list[Sentence]:
        kept = distinct([s for s in self._in_order() if not self._is_replaced(s)])
        first = [s for s in kept if not s.round][: self.brief.part.sentences]
        later = [s for s in kept if s.round][: len(self._failed()) + MOST_ADDED]
        return [sentence for sentence in kept if sentence in first or sentence in later]

    def _changes(self) -> Iterator[Change]:
        new, repairs = [s for s in self._passed() if s.round], self.output.repairs
        for old in self._failed():
            after = " ".join(s.text for s in new if repairs.get(s.id) == old.id)
            if after or old.verdict == Verdict.UNSUPPORTED:
                yield Change(old.text, after)
        yield from (Change("", sentence.text) for sentence in new if sentence.id not in repairs)

    def _briefed(self, facts: Sequence[Sentence]) -> Brief:
        run, brief = self.lease.run, super()._briefed(facts)
        context, has_patient = Context.load(run.context), bool(run.grant.patient_id)
        return Question.after(brief, self.output.story, context, has_patient=has_patient)

    def _text(self, reply: Iterator[str | chat.Attempt], failed: list[Sentence]) -> Iterator[str]:
        self.reply = ""
        for piece in super()._text(reply, failed):
            self.reply += piece
            yield piece

    def _judged(self, text: str, cited: Sequence[Sentence]) -> tuple[str, Judgement]:
        """Only about the patient may a model have a view, and never that all is well."""
        language, names = self.brief.language, self.output.story.names
        if names and all(fact.sources and fact.sources[0].id in names for fact in cited):
            return compared(text, cited, names, language)
        is_of_chart = not all(map(is_from_library, cited))
        has_patient = self.brief.has_chart or self.brief.has_patient
        text, judged = self._checked(
            unlabelled(text), cited, judgement=is_of_chart, has_patient=has_patient
        )
        is_a_view = judged.verdict is Verdict.INFERENCE
        return text, without_reassurance(judged, text, language) if is_a_view else judged

    def _standing(self) -> list[UUID]:
        return [*self.output.lead, *(sentence.id for sentence in self._passed())]
