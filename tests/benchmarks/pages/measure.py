from django.apps import apps
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection

from tests.benchmarks.pages import commands, hospital, timing
from tests.browser import running_site
from tests.emptying import empty
from tests.scripted_model import ScriptedModel

TARGET_MS = 150


def measure(options):
    found, wrong = {}, []
    for patients in sorted(options.patients):
        with ScriptedModel() as model:
            world = hospital.build(patients, model)
            with running_site() as site:
                pages, failed = timing.browse(site, world, options.only)
        found[patients], wrong = summary(pages) | hospital.sizes(), wrong + failed
        if not options.only:
            timed, failed = commands.run_all()
            found[patients], wrong = found[patients] | timed, wrong + failed
        if patients != max(options.patients):
            _begin_again()
    smallest, largest = found[min(found)], found[max(found)]
    return {
        "hospitals": found,
        "more_statements": more_statements(smallest["pages"], largest["pages"]),
        "worst_p95_ms": max(each["worst_p95_ms"] for each in found.values()),
        "wrong": wrong,
    }


def summary(pages):
    slowest_last = dict(sorted(pages.items(), key=lambda page: page[1]["p95_ms"]))
    times = [page["p95_ms"] for page in slowest_last.values()]
    return {
        "pages": slowest_last,
        "count": len(times),
        "middle_p95_ms": times[len(times) // 2],
        "worst_p95_ms": times[-1],
        "over_target": sum(time > TARGET_MS for time in times),
    }


def more_statements(small, large):
    counts = {
        f"{name} as {role}": (count, large[name]["statements"].get(role, 0))
        for name in small.keys() & large
        for role, count in small[name]["statements"].items()
    }
    return {name: pair for name, pair in counts.items() if pair[1] > pair[0]}


def _begin_again():
    empty()
    cache.clear()
    with connection.cursor() as cursor:  # The copies need the small hospital's ids to be small.
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
        cursor.execute("VACUUM FULL")
