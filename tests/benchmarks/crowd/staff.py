"""The large hospital, with a signed-in doctor for each care team and the notes that they owe."""

from itertools import chain
from random import Random
from unittest.mock import patch

from django.core.management import call_command
from django.db import connection
from django.test import Client

from agents.runs.models import Run
from governance.access.models import CareTeam
from governance.access.rights import patients_open_to
from governance.accounts.models import Organisation, Role
from governance.subjects.models import Encounter
from tests.benchmarks.crowd.doctor import Note, Shift
from tests.benchmarks.pages import copying, founding, hospital

IN_HOUSE = 1 / 3  # Of 3,000 patients, that is ten beds for each doctor.


def shifts(model, *, patients, doctors):
    call_command("migrate", verbosity=0)
    world = founding.found(model)
    with patch.object(copying, "IN_HOUSE", IN_HOUSE):
        hospital.grow(world, patients)
    return _signed_in(world.patient.organisation, doctors)


def _signed_in(organisation, doctors):
    Organisation.objects.update(is_demo=False)  # For `serve`.
    teams = CareTeam.objects.filter(organisation=organisation).order_by("id")
    people = (team.group.user_set.filter(roles__contains=[Role.DOCTOR]) for team in teams)
    leaders = dict.fromkeys(each.earliest("id") for each in people if each.exists())
    found = list(filter(None, map(_shift_of, leaders)))[:doctors]
    if len(found) < doctors:
        raise SystemExit(f"This hospital has work for only {len(found)} doctors.")
    connection.cursor().execute("VACUUM ANALYZE")
    connection.close()
    connection.close_pool()
    return found


def _shift_of(doctor):
    theirs = patients_open_to(doctor).filter(record_number__regex=r"^\d+$")
    run = Run.objects.filter(grant__patient__in=theirs).select_related("grant").first()
    if run is None:
        return None
    (browser := Client()).force_login(doctor)
    return Shift(
        doctor_id=doctor.id,
        session=browser.cookies["sessionid"].value,
        last_run=f"/patients/{run.grant.patient_id}/runs/{run.id}/",
        notes=_notes_for(theirs, Random(doctor.id)),
    )


def _notes_for(patients, random):
    """A progress note for whoever is in hospital, and the closing note of a stay or a visit."""
    wholes = Encounter.objects.filter(patient__in=patients, part_of=None)
    newest = wholes.order_by("patient", "-start").distinct("patient")
    written = set(patients.values_list("documents__encounter", flat=True))
    staying = [each for each in newest if each.is_open and each.kind == "inpatient"]
    others = [each for each in newest if each not in staying and each.id not in written]
    closing = {"inpatient": "discharge-record", "outpatient": "outpatient-note"}
    asked = chain(
        ((each, "daily-progress-note") for each in staying),
        ((each, closing[each.kind]) for each in others if each.kind in closing),
    )
    notes = [Note(str(each.patient_id), str(each.id), assistant) for each, assistant in asked]
    return random.sample(notes, len(notes))
