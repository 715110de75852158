"""The kinds that every run has."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from agents.catalog.functions import functions
from agents.catalog.models import Skill, Team
from agents.runs.models import Sentence
from agents.tools.registry import tools_of
from governance.accounts.languages import active_language
from governance.gateway.models import Deployment
from knowledge.facts import Text
from knowledge.library.models import Document
from portal.compliance.replay import documents_read
from portal.inquiries.recall.kinds import Kind, Used, register
from portal.inquiries.replay.origins import Origins

CHECKER = "checker"


def _skills(origins: Origins) -> Iterator[Used]:
    for step in origins.steps.values():
        yield Used(step.skill.slug, step.skill.number, _of_step(origins, step.id))


def _teams(origins: Origins) -> Iterator[Used]:
    if team := origins.run.team:
        yield Used(team.slug, team.number, list(origins.sentences.values()))


def _deployments(origins: Origins) -> Iterator[Used]:
    for call in origins.model_calls:
        wrote = [s for s in _of_step(origins, call.step_id) if call in origins.calls_of(s)]
        yield Used(call.deployment.slug, call.deployment.number, wrote)


def _tools(origins: Origins) -> Iterator[Used]:
    reads = {sentence: origins.reads_of(sentence) for sentence in origins.sentences.values()}
    for call in origins.tool_calls:
        yield Used(call.tool, call.version, [s for s, calls in reads.items() if call in calls])


def _rules(origins: Origins) -> Iterator[Used]:
    for step in origins.steps.values():
        output, written = origins.outputs[step.id], _of_step(origins, step.id)
        for name, rule in output.rules.items():
            wrote = [sentence for sentence in written if sentence.number in rule.sentences]
            yield Used(name, rule.version, wrote, [f.text for f in origins.findings_of(step, rule)])
        if output.checker:
            yield Used(CHECKER, output.checker, written)


def _guidelines(origins: Origins) -> Iterator[Used]:
    for document, passages in documents_read(origins.run).items():
        read = {str(passage.id) for passage in passages}
        citing = [s for s in origins.sentences.values() if read & {c.id for c in s.sources}]
        yield Used(document.slug, document.number, citing)


def _of_step(origins: Origins, step_id: UUID) -> list[Sentence]:
    return [sentence for sentence in origins.sentences.values() if sentence.step_id == step_id]


def _newest_titles(
    model: type[Skill | Team | Deployment | Document], organisation_id: UUID, names: Collection[str]
) -> Mapping[str, str]:
    versions = model.objects.filter(organisation=organisation_id, slug__in=names)
    newest = versions.order_by("slug", "-number").distinct("slug")
    return {each.slug: _local(each.title) for each in newest}


def _tool_titles(organisation_id: UUID, names: Collection[str]) -> Mapping[str, str]:
    return {name: _local(tool.title) for name, tool in tools_of(organisation_id).items()}


def _rule_titles(organisation_id: UUID, names: Collection[str]) -> Mapping[str, str]:
    titles = {name: _local(function.does) for name, function in functions().items()}
    return titles | {CHECKER: str(_("The checker of models' sentences"))}


def _local(title: Text | str) -> str:
    return title if isinstance(title, str) else title[active_language()]


register(Kind("skill", _("Skills"), _skills, partial(_newest_titles, Skill)))
register(Kind("team", _("Teams"), _teams, partial(_newest_titles, Team)))
register(Kind("model", _("Models"), _deployments, partial(_newest_titles, Deployment)))
register(Kind("tool", _("Tools"), _tools, _tool_titles))
register(Kind("rule", pgettext_lazy("recall", "Rules"), _rules, _rule_titles))
register(Kind("guideline", _("Library documents"), _guidelines, partial(_newest_titles, Document)))
