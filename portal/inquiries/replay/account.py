"""All that is known of how one sentence of a document came to stand there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from agents.catalog.models import Skill
from agents.runs.models import Sentence
from agents.tools.models import ToolCall
from governance.accounts.models import User
from governance.differences import Change, differences
from governance.sources import Card
from knowledge.facts import Finding
from portal.compliance.replay import Exchange, exchanges_of
from portal.documents.models import Line
from portal.inquiries.replay.origins import Origins
from portal.review.evidence import Evidence, open_sources


@dataclass(frozen=True, slots=True)
class Cited:
    evidence: Evidence
    now: Card | None  # What has replaced it.
    was_answered: bool  # The clinician was told of this very change, and gave a reason.

    @property
    def changes(self) -> list[Change]:
        return differences(_plain(self.evidence.card), _plain(self.now)) if self.now else []


@dataclass(frozen=True, slots=True)
class Written:
    """A sentence of the run, and what wrote it: rules or a model."""

    sentence: Sentence
    rules: dict[str, str]  # Their versions, by name.
    exchanges: list[Exchange]
    checker: str
    was_cut_off: bool


class Account:
    """Of a line that was adopted. Opening its sources is recorded."""

    def __init__(self, line: Line, origin: Sentence, *, by: User) -> None:
        self.line, self.by, self.origins = line, by, Origins(origin.step.run)
        self.run, self.sentence = self.origins.run, self.origins.sentences[origin.id]
        self.written = [self._written(each) for each in self.origins.behind(self.sentence)]
        self.reads = self.origins.reads_of(self.sentence)

    @property
    def skills(self) -> list[Skill]:
        return list(dict.fromkeys(each.sentence.step.skill for each in self.written))

    @property
    def by_code(self) -> list[Written]:
        return [each for each in self.written if not each.sentence.step.part]

    @property
    def by_model(self) -> list[Written]:
        """In the order that they were written."""
        return [each for each in self.written[::-1] if each.sentence.step.part]

    @property
    def other_reads(self) -> list[ToolCall]:
        return [call for call in self.origins.tool_calls if call not in self.reads]

    @cached_property
    def cited(self) -> list[Cited]:
        """As the run read them, those that have changed since first."""
        opened = open_sources(self.sentence.sources, by=self.by)
        return [self._cited(each) for each in sorted(opened, key=lambda each: not each.is_stale)]

    @property
    def unopened(self) -> int:
        return len(self.sentence.sources) - len(self.cited)

    def findings(self) -> Iterator[tuple[Finding, str, str]]:
        """What rules raised about the same sources, each with its rule and that rule's version."""
        cited = {source.id for source in self.sentence.sources}
        for step in self.origins.steps.values():
            for name, rule in self.origins.outputs[step.id].rules.items():
                for finding in self.origins.findings_of(step, rule):
                    if any(source.id in cited for source in finding.sources):
                        yield finding, name, rule.version

    def _cited(self, item: Evidence) -> Cited:
        newer = open_sources([item.current], by=self.by) if item.current else []
        hold = f"{item.card.source.id}@{item.current.version if item.current else 0}"
        return Cited(item, newer[0].card if newer else None, hold in self.line.reasons)

    def _written(self, sentence: Sentence) -> Written:
        origins = self.origins
        of_step = [call for call in origins.model_calls if call.step_id == sentence.step_id]
        wrote = origins.calls_of(sentence)
        return Written(
            sentence,
            rules={name: rule.version for name, rule in origins.rules_of(sentence).items()},
            exchanges=[each for each in exchanges_of(of_step) if each.call in wrote],
            checker=origins.outputs[sentence.step_id].checker,
            was_cut_off=origins.was_cut_off(sentence),
        )


def _plain(card: Card) -> str:
    details = (f"{label}: {value}" for label, value in card.details)
    return "\n".join(filter(None, [card.title, card.when, *details, card.text]))
