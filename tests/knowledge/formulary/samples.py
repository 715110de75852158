"""Tables as text, and what a review makes of them."""

from datetime import date
from functools import cache

from governance.approval.actions import propose
from knowledge.aliases.files import File
from knowledge.drugs.context import Context
from knowledge.drugs.names import Names, read_order
from knowledge.drugs.review import review
from knowledge.drugs.rules import Knowledge
from knowledge.formulary import actions, loading
from knowledge.formulary.binding import Binder
from knowledge.formulary.contents import Contents
from knowledge.formulary.models import POLICY, DrugPolicy, DrugRule, DrugSource
from knowledge.formulary.tables.reading import Reading

TODAY, LATER = date(2026, 6, 1), date(2099, 1, 1)
PAIRS = "药品A,药品B,严重程度,提示内容\n华法林,胺碘酮,严重,出血。\n"
DDINTER = "DDInterID_A,Drug_A,DDInterID_B,Drug_B,Level\n"


def file(content, name="rules.csv"):
    return File(name, lambda: content.encode() if isinstance(content, str) else content)


def ddinter(group, *rows):
    lines = "".join(f'1,"{one}",2,"{other}",{level}\n' for one, other, level in rows)
    return file(DDINTER + lines, f"ddinter_downloads_code_{group}.csv")


def read(*files):
    reading = Reading()
    for each in files:
        reading.take(each)
    return reading


def gathered(*files):
    reading = read(*files)
    assert reading.rejected == []
    (only,) = reading.sources.values()
    return only


@cache
def binder():
    return Binder(Names.shipped())


def knowledge_in(*files):
    """As if imported and approved, with no database."""
    source = gathered(*files)
    assert source.left_out == []
    row = DrugSource(slug="s", number=1, kind=source.origin.kind, valid_until=LATER)
    contents = Contents.unpack(source.contents().pack()[1])
    return Knowledge([loading.source_of(row, contents, binder())])


def reviewed(knowledge, *typed, names=None, **context):
    orders = [read_order(text, names or Names.shipped()) for text in typed]
    return review(orders, [], Context(**context), knowledge, TODAY)


def found(knowledge, *typed, **more):
    findings = reviewed(knowledge, *typed, **more).findings
    return [(each.kind, each.severity) for each in findings if each.sources]


def stock(hospital, text="出血。"):
    """One version of each kind, in review."""
    actions.import_files([file(PAIRS.replace("出血。", text))], by=hospital)
    pair = {"kind": "interaction", "severity": "major", "drugs": ["华法林"], "others": ["甲硝唑"]}
    propose(DrugRule(slug="rule", text_zh=text, reference=text, **pair), by=hospital)
    propose(DrugPolicy(slug=POLICY, edition=text, valid_until=LATER), by=hospital)
