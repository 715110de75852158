"""How the sentences of one run came about. A replay draws this, and a recall is indexed by it."""

from functools import cached_property

from agents.runs import sentences
from agents.runs.entailment import is_about
from agents.runs.models import WRITING, Run, Sentence, Step
from agents.runs.outputs import Output, Rule
from agents.tools.models import ToolCall
from governance.gateway.models import ModelCall
from knowledge.facts import Finding


class Origins:
    """Takes the same few queries, however many sentences it is asked about."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.steps = {step.id: step for step in run.steps.select_related("skill")}
        self.outputs = {id_: Output.load(step.output) for id_, step in self.steps.items()}
        self.sentences = {each.id: each for each in sentences.of_run(run.id)}
        for sentence in self.sentences.values():
            sentence.step = self.steps[sentence.step_id]
        self._handled = {
            (s.step.position, s.number): s
            for s in self.sentences.values()
            if s.step.kind not in WRITING
        }

    @cached_property
    def tool_calls(self) -> list[ToolCall]:
        return list(self.run.grant.tool_calls.all())

    @cached_property
    def model_calls(self) -> list[ModelCall]:
        return list(self.run.grant.model_calls.select_related("deployment").defer("request"))

    def behind(self, sentence: Sentence) -> list[Sentence]:
        """The sentence, and after it all that it was made from, at any remove."""
        failed = self.failed_before(sentence)
        cited = (self._handled[sentence.step.position, handle] for handle in sentence.handles)
        before = [*filter(None, [failed]), *map(self._as_first_written, cited)]
        return list(dict.fromkeys([sentence, *(s for each in before for s in self.behind(each))]))

    def failed_before(self, repair: Sentence) -> Sentence | None:
        failed = self.outputs[repair.step_id].repairs.get(repair.id)
        return self.sentences[failed] if failed else None

    def rules_of(self, sentence: Sentence) -> dict[str, Rule]:
        rules = self.outputs[sentence.step_id].rules
        return {name: rule for name, rule in rules.items() if sentence.number in rule.sentences}

    def findings_of(self, step: Step, rule: Rule) -> list[Finding]:
        return [self.outputs[step.id].findings[place] for place in rule.findings]

    def calls_of(self, sentence: Sentence) -> list[ModelCall]:
        """Those that wrote it, and any that gave a second opinion on it."""
        judging = [call for call in self.model_calls if is_about(call, sentence)]
        return self._writing(sentence) + judging[-1:]

    def _writing(self, sentence: Sentence) -> list[ModelCall]:
        """The call that wrote it. Of a sentence that was cut off, every call that may have."""
        of_round = (sentence.step_id, sentence.round)
        made = [call for call in self.model_calls if (call.step_id, call.round) == of_round]
        if not self.was_cut_off(sentence):
            return made[-1:]  # Each attempt voids what those before it wrote.
        earlier = made[:-1] or made
        return [call for call in earlier if sentence.text[:-1] in call.reply] or earlier

    def was_cut_off(self, sentence: Sentence) -> bool:
        return sentence.id in self.outputs[sentence.step_id].abandoned

    def reads_of(self, sentence: Sentence) -> dict[ToolCall, set[tuple[str, str, int]]]:
        """The tool calls that returned what it cites, each with those sources."""
        cited = {(source.kind, source.id, source.version) for source in sentence.sources}
        members = {each.step.position for each in self.behind(sentence)}
        return {
            call: shared
            for call, returned in self._returned.items()
            if self.steps[call.step_id].position in members and (shared := returned & cited)
        }

    @cached_property
    def _returned(self) -> dict[ToolCall, set[tuple[str, str, int]]]:
        return {call: set(map(tuple, call.sources)) for call in self.tool_calls}

    def _as_first_written(self, fact: Sentence) -> Sentence:
        """A later stage is handed copies of what earlier stages wrote."""
        if self.rules_of(fact):
            return fact
        originals = (
            each
            for each in self.sentences.values()
            if each.field and each.step.stage < fact.step.stage and not self.was_cut_off(each)
            if (each.text, each.verdict, each.sources) == (fact.text, fact.verdict, fact.sources)
        )
        return next(originals, fact)
