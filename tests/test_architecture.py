"""The recipes in docs/architecture.md work as they are written, and its map is whole."""

import re
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from agents.catalog.actions import sync
from agents.catalog.models import Skill, Team
from agents.runs.candidates import candidate_of
from agents.teams.definition import Read
from agents.teams.shipped import TEAMS
from agents.tools import registry
from governance.approval.actions import approve
from governance.subjects.models import Patient
from portal.chart import formats
from portal.chart.importing import import_charts
from tests.ward import run_on, texts_of

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text()


def recipe(heading, file="recipe.py"):
    module = ModuleType("recipe")
    module.__file__ = str(file)
    exec(re.search(rf"### {heading}\n.*?```python\n(.*?)```", PAGE, re.DOTALL)[1], vars(module))
    return module


def test_an_assistant_with_a_tool(
    transactional_db, chart, hospital, reviewer, doctor, tmp_path, monkeypatch
):
    monkeypatch.setitem(registry.BUILT_IN, "devices", None)  # So that it goes afterwards.
    recipe("A tool")
    (tmp_path / "glance.md").write_text("# 中文\n简短。\n# English\nBe brief.")
    written = recipe("An assistant", tmp_path / "glance.py").stay_at_a_glance
    assistant = replace(written, scope=(*written.scope, Read("devices")))
    sync(hospital, [replace(TEAMS[0], stages=((assistant,),))])
    for version in (*Skill.objects.all(), *Team.objects.all()):
        approve(version, by=reviewer)

    run = run_on(chart.patient, "stay-at-a-glance", by=doctor, language="en")

    assert re.search("67.*2026-03-01.*2026-03-08", texts_of(run)["stay"])
    assert "no_devices" in [gap.code for gap in candidate_of(run).general_gaps]


def test_an_importer(hospital, tmp_path, monkeypatch):
    monkeypatch.setattr(f"{__name__}.FORMAT", recipe("An importer").FORMAT, raising=False)
    monkeypatch.setattr(formats, "_REGISTERED", [])
    formats.register(f"{__name__}.FORMAT")
    (file := tmp_path / "ward.census").write_text("A001 王建国\n\nB002 Mary Smith\nC003\n")

    first, again = (import_charts([file], by=hospital) for _ in range(2))

    found = Patient.objects.values_list("record_number", "name")
    assert sorted(found) == [("A001", "王建国"), ("B002", "Mary Smith")]
    assert (first.created, len(first.rejected), again.created) == (2, 1, 0)


def test_every_folder_is_on_the_map():
    layers = re.findall(r"^(\w+)/.*\n((?: .*\n)+)", PAGE.partition("## Every folder")[2], re.M)
    assert len(layers) == 4
    for layer, lines in layers:
        folders = {path.parent.name for path in ROOT.glob(f"{layer}/*/__init__.py")}
        assert set(re.findall(r"(?<=  )(\w+)/", lines)) == folders
