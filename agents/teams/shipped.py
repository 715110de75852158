"""The teams that come with the product. Importing this registers every compute function."""

from importlib import import_module
from pkgutil import iter_modules

from agents.teams import compute
from agents.teams.definition import FUNCTIONS, Team
from agents.teams.drafting.discharge_record import discharge_record
from agents.teams.drafting.outpatient_note import outpatient_note
from agents.teams.fingerprints import version_of, version_of_checker
from agents.teams.summary.pre_visit_brief import pre_visit_brief
from knowledge.facts import Code, Text
from knowledge.terms.table import concept_of
from knowledge.text.mentions import mentions

for module in iter_modules(compute.__path__, f"{compute.__name__}."):
    import_module(module.name)

TEAMS: tuple[Team, ...] = (
    Team(slug="summary", title=Text("病情摘要", "Summary"), stages=((pre_visit_brief,),)),
    Team(
        slug="drafting",
        title=Text("病历起草", "Drafting"),
        stages=((outpatient_note, discharge_record),),
    ),
)


def warm_up() -> None:
    """Load the tables that are read on first use, so that no doctor's draft waits for them."""
    mentions("發熱3天，予阿司匹林100 mg；started on apixaban and unlistedmab")
    concept_of("test", "potassium", [Code("loinc", "")])
    version_of_checker()  # These, while the files are still those that were loaded.
    for rule in FUNCTIONS:
        version_of(rule)
