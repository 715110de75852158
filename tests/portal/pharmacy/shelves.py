"""Approved drug knowledge."""

from governance.approval.actions import approve
from governance.approval.models import State
from knowledge.aliases.files import File
from knowledge.formulary.actions import import_files
from knowledge.formulary.models import DrugPolicy, DrugSource


def approve_all(reviewer):
    for model in (DrugSource, DrugPolicy):
        for item in model.objects.filter(organisation=reviewer.organisation, state=State.IN_REVIEW):
            approve(item, by=reviewer, confirmed=item.cautions())


def stock(reviewer, *rows):
    table = "药品A,药品B,严重程度,提示内容\n" + "\n".join(rows)
    assert not import_files([File("a.csv", table.encode)], by=reviewer.organisation).rejected
    approve_all(reviewer)
