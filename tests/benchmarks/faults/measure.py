import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from shutil import copytree
from time import monotonic, sleep

from agents.runs.leases import term
from agents.runs.models import Run
from governance.gateway.models import ModelCall
from portal.config.home import home
from portal.launcher.crew import Crew
from portal.launcher.progress import progress_bar
from tests.benchmarks.faults import mischief, reckoning
from tests.benchmarks.faults.blows import Blows, workers
from tests.benchmarks.faults.doctors import RUNS_A_SECOND, is_made_twice, send
from tests.benchmarks.ward.clicks import Desk
from tests.benchmarks.ward.hospital import open_beside
from tests.benchmarks.ward.waiting import unfinished, wait_for
from tests.benchmarks.ward.witness import Witness

# In each 1,000 runs, and at least once in any number.
BLOWS = {
    "kill_worker": 6,
    "pause_worker": 2,
    "wipe_redis": 3,
    "restart_redis": 3,
    "restart_postgres": 2,
    "crash_postgres": 2,
    "model_outage": 2,
}
BACKLOG = 60  # Unfinished runs, above which the next wave waits.
ANSWER_SECONDS = 1


def measure(options):
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # Our own connections break too.
    random, started = Random(options.seed), monotonic()
    schedule = [b for b, n in BLOWS.items() for _ in range(max(round(n * options.runs / 1000), 1))]
    random.shuffle(schedule)
    with Witness(ANSWER_SECONDS) as model, Crew("faults") as crew:
        ward, site = open_beside(crew, *workers())
        clicks = list(ward.clicks(options.runs, random))
        model.spoiled = mischief.Mischief(random)
        for priority, name in enumerate(("first", "second")):
            limits = {"concurrency": 200, "timeout_seconds": max(term().seconds // 3, 3)}
            ward.deploy(model, name, priority=priority, **limits)
        blows, ends = Blows(options.services, crew, model, Random(options.seed)), reckoning.Ends()
        with Desk(site, ward.doctors) as desk:
            hit = endure(schedule, clicks, desk, blows, ends, random)
        settle(ends)
    if options.logs:
        copytree(home() / "logs", options.logs, dirs_exist_ok=True)
    failing = reckoning.failing(clicks, model.log, ends)
    failing["stuck"] |= blows.held_up
    return (
        judged(failing, hits(schedule, hit, clicks, model.log))
        | {"pauses_holding_a_lock": blows.pauses_holding_a_lock, "held_up": len(blows.held_up)}
        | counted()
        | {"requests_repeated": Counter(map(str, desk.repeats))}
        | {"lease_s": term().seconds, "seed": options.seed, "seconds": round(monotonic() - started)}
    )


def endure(schedule, clicks, desk, blows, ends, random):
    """Each blow falls at a random point in a wave of clicks. Returns the clicks that each hit."""
    hit = {name: set() for name in BLOWS}
    with progress_bar("Runs and faults") as report, ThreadPoolExecutor(len(clicks) + 1) as hands:
        for number, name in enumerate(schedule):
            wave = clicks[number :: len(schedule)]
            blows.wait_for_workers()
            wait_for(lambda: unfinished().count() <= BACKLOG, 120, every=0.5)
            sending = hands.submit(send, wave, desk, hands)
            sleep(random.uniform(0.2, 0.8) * len(wave) / RUNS_A_SECOND)
            hit[name] |= getattr(blows, name)()
            sending.result()
            ends.look()
            report(number + 1, len(schedule))
    blows.wait_for_workers()
    return hit


def settle(ends):
    """Wait while runs still end. One that outlasts a quiet spell of this length is stuck."""
    patience = 3 * term().seconds + 30
    while left := unfinished().count():
        ends.look()
        if not wait_for(lambda: unfinished().count() < left, patience, every=0.5):
            break


def hits(schedule, hit, clicks, log):
    """For each kind of fault, how often it happened, and how many runs in flight it met."""
    found = {name: {"times": schedule.count(name), "runs": len(hit[name])} for name in BLOWS}
    chosen = {kind: [h.click for h in log if h.mischief == kind] for kind in mischief.KINDS}
    chosen["cancel"] = [click.number for click in clicks if click.is_cancelled]
    chosen["double_click"] = [click.number for click in clicks if is_made_twice(click.number)]
    return found | {k: {"times": len(met), "runs": len(set(met))} for k, met in chosen.items()}


def judged(failing, faults):
    is_intact = reckoning.audit_verifies()
    wrong = [name for name, found in failing.items() if found]
    wrong += [f"{name} hit no run" for name, fault in faults.items() if not fault["runs"]]
    return {
        "runs": Run.objects.count(),
        **{name: len(found) for name, found in failing.items()},
        "audit_verifies": is_intact,
        "wrong": wrong + ["audit trail"] * (not is_intact),
        "faults": faults,
    }


def counted():
    short = Run.objects.exclude(failure_code="").values_list("failure_stage", "failure_code")
    return {
        "states": Counter(Run.objects.values_list("state", flat=True)),
        "failures": Counter(map("/".join, short)),
        "resumed": Run.objects.filter(fence__gt=1).count(),
        "calls": Counter(ModelCall.objects.values_list("outcome", flat=True)),
        "calls_to": Counter(ModelCall.objects.values_list("deployment__slug", flat=True)),
    }
