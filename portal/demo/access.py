"""A second department, so that the demo has charts that `doctor` must be let into."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction

from governance.access import actions
from governance.access.rights import Right, holds, patients_open_to
from governance.accounts.models import Organisation, Role
from governance.accounts.roles import set_roles
from portal.chart.actions import import_charts
from portal.demo.bundles import write_bundles


@transaction.atomic
def open_surgery(hospital: Organisation) -> None:
    """Once, so that people's changes stand, and through the actions that the pages call."""
    Organisation.objects.select_for_update(no_key=True).get(id=hospital.id)
    if hospital.patients.filter(record_number="DEMO-13").exists():
        return
    people = {person.username: person for person in hospital.people.all()}
    surgeon, doctor = people["surgeon"], people["doctor"]
    team = actions.create_care_team("演示外科组 Demo surgical team", members=[surgeon], by=hospital)
    department, _ = hospital.departments.get_or_create(name="普通外科 General surgery")
    for row in (surgeon, team):
        row.department = department
        row.save()
    with TemporaryDirectory() as folder:
        files = write_bundles(Path(folder), hospital.created_at, "surgical")
        import_charts(files, by=hospital, care_team=team)
    charts = {patient.record_number: patient for patient in hospital.patients.all()}
    actions.restrict(charts["DEMO-14"].id, by=surgeon)
    if patients_open_to(doctor, Right.SHARE).contains(charts["DEMO-03"]):
        why = "十二指肠溃疡出血，请评估手术指征。Bleeding duodenal ulcer: is surgery indicated?"
        actions.invite(charts["DEMO-03"].id, surgeon, days=14, reason=why, by=doctor)
    why = "夜间急会诊：腹痛、休克。Called at night: abdominal pain and shock."
    actions.open_in_emergency(
        record_number="DEMO-06", name=charts["DEMO-06"].name, reason=why, by=surgeon
    )
    if holds(people["it"], Right.MANAGE):
        set_roles(people["newcomer"], [Role.NURSE], by=people["it"])
