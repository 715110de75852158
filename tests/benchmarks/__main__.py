"""A benchmark is a package with `add_arguments(parser)`, and `measure(options)` in `measure.py`.

It may have `environment(options)`, or say `NEEDS_SERVICES = False`. Its figures may list what was
`wrong`, which fails the command.
"""

import argparse
import json
import os
import sys
from importlib import import_module

import django
from django.db import connection
from rich import print as show

from tests.benchmarks import (
    assistants,
    audit,
    cache,
    checker,
    consult,
    contradictions,
    crowd,
    draft,
    extraction,
    faults,
    hooks,
    importing,
    mllp,
    pages,
    pharmacy_day,
    plans,
    prescriptions,
    privacy,
    reminders,
    runs,
    scores,
    search,
    usage,
    voice,
    worklist,
)
from tests.services import scratch_environment

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
commands = parser.add_subparsers(dest="name", required=True)
benchmarks = {
    "assistants": assistants,
    "draft": draft,
    "consult": consult,
    "search": search,
    "runs": runs,
    "import": importing,
    "scores": scores,
    "extraction": extraction,
    "faults": faults,
    "audit": audit,
    "cache": cache,
    "checker": checker,
    "privacy": privacy,
    "usage": usage,
    "voice": voice,
    "contradictions": contradictions,
    "worklist": worklist,
    "prescriptions": prescriptions,
    "reminders": reminders,
    "pharmacy-day": pharmacy_day,
    "plans": plans,
    "pages": pages,
    "crowd": crowd,
    "mllp": mllp,
    "hooks": hooks,
}
for name, benchmark in benchmarks.items():
    command = commands.add_parser(name, help=benchmark.__doc__, description=benchmark.__doc__)
    command.add_argument("--json", action="store_true", help="print one JSON object")
    benchmark.add_arguments(command)
options = parser.parse_args()


def measure():
    return import_module(f"{benchmarks[options.name].__name__}.measure").measure(options)


def measure_with_services():
    with scratch_environment() as services:
        services.start_redis()
        services.start_database()
        django.setup()
        name = connection.creation.create_test_db(verbosity=0, serialize=False)
        options.services = services
        try:
            return measure()
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


benchmark = benchmarks[options.name]
os.environ.update(getattr(benchmark, "environment", lambda _: {})(options))
figures = measure_with_services() if getattr(benchmark, "NEEDS_SERVICES", True) else measure()

if options.json:
    print(json.dumps(figures))
else:
    figures.pop("charts", None)
    show(figures)
if wrong := figures.get("wrong"):
    sys.exit(f"Wrong: {', '.join(wrong)}.")
