"""`countersign evaluate release`: what the admin's button does, with this process as a worker."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import sleep
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from agents.runs import engine
from agents.runs import tasks as runs
from governance.accounts.models import User
from portal.evaluation.suites import Scores
from portal.launcher.progress import progress_bar
from portal.releases import actions, presenters
from portal.releases.comparing import Report
from portal.releases.models import Evaluation, Outcome, Release
from portal.releases.plans import plan_for
from portal.releases.queries import in_review, progress_of, unfinished_runs
from portal.signin.names import person_named

POLL_SECONDS = 1


def evaluate(*, slug: str, username: str) -> list[Evaluation]:
    """Each version in review that has something to be compared with, or each that is named."""
    if not ((by := person_named(username)) and by.is_active):
        raise CommandError(_("Name a reviewer or a member of information staff with --user."))
    if not slug:
        due = [item for item in in_review(by=by) if plan_for(item).compares and not item.blockers()]
    elif not (due := in_review(by=by, slug=slug)):
        raise CommandError(_("There is no version of “%s” in review.") % slug)
    return [_evaluated(item, by) for item in due]


def require_passed(evaluations: Sequence[Evaluation]) -> None:
    """The exit status is 1 for a regression, as for any failure, and 3 for no conclusion."""
    for outcome, status in ((Outcome.REGRESSED, 1), (Outcome.INCONCLUSIVE, 3)):
        if names := [str(each) for each in evaluations if each.outcome == outcome]:
            raise CommandError(f"{outcome.label}: {', '.join(names)}", returncode=status)


def scores_of(evaluations: Sequence[Evaluation]) -> Scores:
    outcomes = [each.outcome for each in evaluations]
    counts = {name: outcomes.count(name) for name in Outcome.values if name != Outcome.RUNNING}
    versions = {str(each): _account_of(each) for each in evaluations}
    cases = sum(len(each.basis["cases"]) for each in evaluations)
    return Scores(cases, {**counts, "versions": versions})


def text_of(evaluations: Sequence[Evaluation]) -> str:
    lines = [line for evaluation in evaluations for line in (*_lines_of(evaluation), "")][:-1]
    text = "\n".join("".join(filter(str.isprintable, line)) for line in lines)
    return text or _("No version in review has both a live version and an approved case.")


def _evaluated(item: Release, by: User) -> Evaluation:
    evaluation = actions.evaluate(item, by=by)
    with progress_bar(str(item)) as report:
        while evaluation.is_running:
            with ThreadPoolExecutor(settings.BATCH_LANES) as lanes:
                for _ended in lanes.map(engine.execute, unfinished_runs(evaluation)):
                    report(*progress_of(evaluation))
            if unfinished_runs(evaluation):  # A worker has them, or had them and is gone.
                sleep(POLL_SECONDS)
                runs.sweep()
            actions.advance(evaluation.id, wait=True)
            evaluation.refresh_from_db()
    return evaluation


def _account_of(evaluation: Evaluation) -> dict[str, Any]:
    reasons = presenters.reasons_of(Report.load(evaluation.report))
    about = {"id": str(evaluation.id), "outcome": evaluation.outcome, "basis": evaluation.basis}
    return {**about, "reasons": reasons, **evaluation.report}


def _lines_of(evaluation: Evaluation) -> Iterator[str]:
    report, live = Report.load(evaluation.report), ", ".join(evaluation.basis["live"])
    yield f"{live or presenters.UNKNOWN} → {evaluation}: {Outcome(evaluation.outcome).label}"
    for row in presenters.rows_of(report.figures):
        yield f"{row.live:>7} → {row.new:>7}  {row.interval:^17}  {row.label}"
    yield from (*presenters.reasons_of(report), *presenters.troubles_of(report))
