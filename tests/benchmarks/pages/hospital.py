"""A hospital of any size, in the database that is in use."""

import sys
from contextlib import contextmanager
from random import Random
from time import monotonic

import numpy as np
from django.db import connection

from governance.access.actions import create_care_team
from governance.accounts.models import User
from knowledge.library.index import upkeep
from knowledge.library.models import Passage
from portal.compliance.volume.tallying import catch_up
from portal.evaluation.retrieval.sets import Item
from tests.benchmarks.audit import year
from tests.benchmarks.pages import copying, founding
from tests.benchmarks.search.material import synthetic
from tests.benchmarks.search.stocking import Stocked

EVENTS_A_PATIENT = 50
COUNTED = ("subjects_patient", "chart_factversion", "library_passage", "audit_event", "runs_run")
SIZES = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables ORDER BY 2 DESC"


def build(patients, model):
    """The world of `tests.routes.hospital`, in a hospital of this many patients more."""
    with _step("The small hospital"):
        world = founding.found(model)
    grow(world, patients)
    with _step("The library"):
        _stock(world.patient.organisation, patients)
    return world


def grow(world, patients):
    doctor, hospital = world.people["doctor"], world.patient.organisation
    with _step("Charts and work"):
        staff = User.objects.bulk_create(year.person(hospital, n) for n in range(year.STAFF))
        teams = [(doctor.id, doctor.groups.earliest("id").id), *_teams(hospital, staff)]
        copying.copy(founding.templates_of(doctor), patients, teams)
    with _step("The trail"):
        copies = hospital.patients.filter(record_number__regex=r"^\d+$").order_by("record_number")
        past = year.Year(world.people["compliance"], staff, list(copies))
        year.emergencies(past, patients // 200)
        year.fill_trail(past, patients * EVENTS_A_PATIENT)
        catch_up(hospital)


def sizes():
    with connection.cursor() as cursor:
        rows = {n: cursor.execute(f"SELECT count(*) FROM {n}").fetchone()[0] for n in COUNTED}
        sizes = cursor.execute(SIZES).fetchall()
    largest = {name: round(size / 2**20) for name, size in sizes[:8]}
    whole = round(sum(size for _, size in sizes) / 2**20)
    return {"rows": rows, "database_mb": whole, "largest_tables_mb": largest}


def _teams(hospital, staff):
    """A doctor and the group of each."""
    for start in range(year.TEAM, len(staff), year.TEAM):
        members = staff[start : start + year.TEAM]
        yield (
            members[0].id,
            create_care_team(f"Team {start}", members=members, by=hospital).group_id,
        )


def _stock(hospital, count):
    """Halves of the starter library's passages, joined at random, with random vectors."""
    library = Stocked(hospital)
    items = [Item("", text) for text in Passage.objects.values_list("text", flat=True)]
    Random(0).shuffle(items)
    vectors = np.random.default_rng(0).normal(size=(len(items), len(library.space.centre)))
    library.store(synthetic(items, vectors.astype(np.float32), count), count)
    connection.cursor().execute("ANALYZE")
    upkeep.catch_up(hospital.id)


@contextmanager
def _step(name):
    began = monotonic()
    yield
    print(f"{name}: {monotonic() - began:.0f} s", file=sys.stderr)
