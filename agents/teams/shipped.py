"""The teams that come with the product. Importing this registers every compute function."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType

from agents.teams.definition import FUNCTIONS, Assistant, Team
from agents.teams.fingerprints import version_of, version_of_checker
from agents.teams.reading.presentations import presentations
from knowledge.facts import Code, Text
from knowledge.terms.table import concept_of
from knowledge.text.mentions import mentions
from knowledge.triage import red_flags

TITLES = {
    "summary": Text("病情摘要", "Summary"),
    "drafting": Text("病历起草", "Drafting"),
    "record-quality": Text("病历质控", "Record quality"),
    "results": Text("结果闭环", "Results"),
    "coordination": Text("诊疗协同", "Coordination"),
    "critical-care": Text("危重症", "Critical care"),
    "cardiovascular": Text("心血管", "Cardiovascular"),
    "glucose": Text("血糖管理", "Glucose"),
    "tcm": Text("中医", "Chinese medicine"),
    "medication": Text("合理用药", "Medication"),
    "diagnosis": Text("辅助诊断", "Diagnosis"),
    "perioperative": Text("围手术期", "Perioperative"),
    "nursing": Text("护理", "Nursing"),
    "knowledge": Text("知识问答", "Knowledge"),
}
# The order of a patient's way through the hospital. Any other assistant comes after these.
FIRST = (
    *("pre-visit-brief", "interval-changes", "outpatient-note", "admission-note"),
    *("first-progress-note", "daily-progress-note", "ward-round-note", "consultation-note"),
    *("preoperative-summary", "operative-note", "transfer-note", "completeness-check"),
    *("timeliness-check", "critical-values", "unreviewed-results", "consult-request"),
    *("shift-handover", "prescription-review", "medication-reconciliation", "renal-dosing"),
    *("herbal-formula-check", "knowledge-answer"),
    *("intake", "evidence", "reasoning", "safety-review", "communication"),
)


def _modules_in(folder: str) -> list[ModuleType]:
    package = import_module(f"agents.teams.{folder}")
    found = walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


def _members_of(team: str) -> tuple[Assistant, ...]:
    """Every assistant that is defined in the team's folder."""
    values = (v for module in _modules_in(team.replace("-", "_")) for v in vars(module).values())
    found = {value.slug: value for value in values if isinstance(value, Assistant)}
    return tuple(found[slug] for slug in dict.fromkeys([*FIRST, *found]) if slug in found)


def _team(slug: str, title: Text, members: tuple[Assistant, ...]) -> Team:
    """A member that builds on the others' work has a stage of its own, after theirs."""
    first = tuple(member for member in members if not member.in_team)
    return Team(slug=slug, title=title, stages=(first, *((m,) for m in members if m.in_team)))


_modules_in("compute")
TEAMS = tuple(
    _team(slug, title, members) for slug, title in TITLES.items() if (members := _members_of(slug))
)


def warm_up() -> None:
    """Load the tables that are read on first use, so that no doctor's draft waits for them."""
    mentions("發熱十三天，予阿司匹林100 mg；started on apixaban and unlistedmab")
    concept_of("test", "potassium", [Code("loinc", "")])
    red_flags("胸痛1小时")
    presentations()
    version_of_checker()  # These, while the files are still those that were loaded.
    for rule in FUNCTIONS:
        version_of(rule)
