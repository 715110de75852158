"""Sending a print once, and then only asking what became of it."""

from contextlib import ExitStack, suppress
from datetime import timedelta

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from governance.audit.refusals import Refusal
from governance.files.copies import on_disk
from knowledge.facts import Text
from knowledge.library.storing import name_of
from portal.plans.actions import settle
from portal.plans.models import Attempt
from portal.plans.models.attempts import UNDER_WAY
from portal.plans.states import wiring_of
from portal.printing import octoprint
from portal.printing.models import Job, Printer
from portal.printing.octoprint import Outcome

METHOD, FOLDER = "print", "prints"
EVERY = timedelta(seconds=30)
State = Attempt.State
ENDS = {
    Outcome.PRINTING: (State.BEGUN, Text("正在打印。", "It is printing.")),
    Outcome.PRINTED: (State.DONE, Text("打印机报告已完成。", "The printer reports it finished.")),
    Outcome.FAILED: (
        State.FAILED,
        Text("打印失败或被取消。", "The print failed or was cancelled."),
    ),
    Outcome.REFUSED: (State.FAILED, Text("打印没有开始。", "The print did not start.")),
    Outcome.UNKNOWN: (
        State.UNKNOWN,
        Text(
            "打印机没有给出确定的回执，可能正在打印。系统会继续查询，不会重发。",
            "The printer has given no sure answer, and may be printing. It will be asked again, "
            "and the job will not be sent twice.",
        ),
    ),
}


@shared_task
def follow(attempt_id: str) -> None:
    """A job that could not leave at once does not leave later, on checks that have gone cold."""
    attempt = Attempt.objects.select_related("organisation").get(id=attempt_id)
    if attempt.state not in UNDER_WAY:
        return
    printer = Printer.objects.get(id=attempt.digests["printer"])
    name = f"{attempt.id.hex}.gcode"  # It names no patient.
    if not Job.objects.get_or_create(attempt=attempt)[1]:
        outcome = octoprint.outcome_of(printer, name)
    elif timezone.now() - attempt.begun_at < EVERY:
        outcome = _send(printer, attempt.digests["gcode"], name)
    else:
        outcome = Outcome.REFUSED
    with suppress(Refusal):  # Someone has settled it meanwhile.
        settle(attempt.id, *ENDS[outcome], by=attempt.organisation)


def _send(printer: Printer, digest: str, name: str) -> Outcome:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(on_disk(name_of(digest, FOLDER)))
        except OSError:  # Nothing has left.
            return Outcome.REFUSED
        return octoprint.send(printer, file, name)


def sweep() -> None:
    now = timezone.now()
    quiet = Q(job=None, begun_at__lt=now - EVERY) | Q(job__asked_at__lt=now - EVERY)
    for attempt in Attempt.objects.filter(quiet, state__in=UNDER_WAY).select_related("plan"):
        if wiring_of(attempt.plan.definition_id).evidenced[attempt.step].method == METHOD:
            Job.objects.filter(attempt=attempt).update(asked_at=now)
            follow.delay(str(attempt.id))
