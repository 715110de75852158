from time import monotonic

from portal.compliance.volume.tallying import catch_up
from tests.benchmarks.audit import pages, writers
from tests.benchmarks.audit.year import load
from tests.browser import running_site, running_worker


def measure(options):
    began = monotonic()
    year = load(options.events)
    loaded = monotonic()
    catch_up(year.officer.organisation)
    tallied = monotonic()
    with running_worker():
        with running_site() as site:
            timed, wrong = pages.browse(site, year, options)
        written, also_wrong = writers.race(year)
    return {
        "events": options.events,
        **written,
        "pages": timed,
        "worst_p95_ms": max(each["p95_ms"] for each in timed.values()),
        "loading_seconds": round(loaded - began),
        "tallying_four_weeks_seconds": round(tallied - loaded, 1),
        "seconds": round(monotonic() - began),
        "wrong": wrong + also_wrong,
    }
