import sys
from itertools import count

import pytest

from agents.teams import fingerprints, shipped  # noqa: F401
from agents.teams.definition import FUNCTIONS

TREE = {
    "agents/rules/dose.py": "from agents.rules import (\n    limits,\n)\n",
    "agents/rules/limits.py": "def load():\n    from knowledge.names.table import NAMES\n",
    "agents/rules/limits.csv": "warfarin,10\n",
    "agents/rules/other.py": "",
    "knowledge/names/table.py": "from agents.rules.dose import CIRCULAR\n",
    "knowledge/names/data/drug.txt": "warfarin\n",
}


@pytest.fixture
def version(tmp_path):
    folders = count()

    def version(changes=(), newline="\n"):
        root = tmp_path / str(next(folders))
        for name, text in (TREE | dict(changes)).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, newline=newline)
        return fingerprints._of_module("agents.rules.dose", root)

    return version


@pytest.mark.parametrize("name", TREE)
def test_a_version_changes_with_all_that_the_rule_stands_on_and_nothing_else(version, name):
    assert (version({name: TREE[name] + "1"}) == version()) == name.endswith("other.py")


def test_line_endings_make_no_version(version):
    assert version(newline="\r\n") == version()


def test_every_import_of_the_rules_is_one_that_is_followed():
    modules = {sys.modules[function.__module__].__file__ for function in FUNCTIONS.values()}
    waiting, seen = {fingerprints.ROOT / module for module in modules}, set()
    while waiting:
        seen.add(module := waiting.pop())
        waiting |= fingerprints._imported(module, fingerprints.ROOT) - seen
        for line in map(str.strip, module.read_text("utf-8").splitlines()):
            assert not line.startswith(("import agents", "import knowledge", "from .")), module
    assert fingerprints.ROOT / "knowledge/terms/table.py" in seen
