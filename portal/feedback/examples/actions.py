from collections.abc import Mapping, Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from agents.runs.models import PassageRead
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Invalid, Refusal, write
from portal.feedback.examples.cases import case
from portal.feedback.examples.conversations import conversations
from portal.feedback.examples.deidentifying import Words
from portal.feedback.models import Example, Sample
from portal.feedback.opinions.actions import commented
from portal.feedback.quality.corrections import Output
from portal.feedback.quality.queries import sample_for
from portal.releases.cases import add_case

LIVE = (Example.State.IN_REVIEW, Example.State.APPROVED)


@write
def propose(
    sample_id: UUID,
    kind: str,
    *,
    told: Mapping[str, Sequence[str]] | None = None,
    words: Words | None = None,
    by: User,
) -> Example:
    """De-identify the correction that stands, and put it before a second person.

    `told` has a case's `safety`, `expected` and `forbidden` facts.
    """
    sample = _locked(sample_id, by)
    _require_unrestricted(sample)
    if not ((score := sample.scores.first()) and score.corrections):
        raise _refusal(sample, _("Correct the draft first."), "uncorrected")
    if sample.examples.filter(kind=kind, state__in=LIVE).exists():
        raise _refusal(sample, _("This draft has an example of that kind already."), "proposed")
    if Example.Kind(kind) is Example.Kind.CASE:
        content = case(sample, told or {}, words or Words())
    else:
        content = conversations(Output(sample), score.corrections, words or Words())
    example = sample.examples.create(kind=kind, content=content, author=by)
    _record(Act.EXAMPLE_PROPOSED, example, by)
    return example


@write
def decide(
    sample_id: UUID, example_id: UUID, *, is_approved: bool, comment: str = "", by: User
) -> None:
    """An approved case goes on to its suite, where it is in review like any other."""
    sample = _locked(sample_id, by)
    example = example_of(sample, example_id)
    if example.author == by:
        raise _refusal(sample, _("Someone else must be the second person."), "second_person")
    if not example.is_in_review:
        raise _refusal(sample, _("This example is no longer in review."), "decided")
    example.checker, example.comment = by, commented(comment, sample.run)
    if is_approved:
        _require_unrestricted(sample)
    elif not example.comment:
        message = _("Say why you reject it.")
        raise Invalid(message, code="comment", patient_id=sample.run.grant.patient_id)
    if is_approved and example.kind == Example.Kind.CASE:
        add_case(sample.skill.slug, **example.content, by=by.organisation)
    _move(example, Example.State.APPROVED if is_approved else Example.State.REJECTED, by)


@write
def withdraw(sample_id: UUID, example_id: UUID, *, by: User) -> None:
    sample = _locked(sample_id, by)
    if not (example := example_of(sample, example_id)).may_be_withdrawn:
        raise _refusal(sample, _("This example is no longer in review."), "decided")
    _move(example, Example.State.WITHDRAWN, by)


def example_of(sample: Sample, example_id: UUID) -> Example:
    if example := sample.examples.filter(id=example_id).first():
        return example
    raise Absent(patient_id=sample.run.grant.patient_id)


def _locked(sample_id: UUID, by: User) -> Sample:
    sample = sample_for(sample_id, by=by)
    list(Sample.objects.select_for_update().filter(id=sample.id))
    return sample


def _require_unrestricted(sample: Sample) -> None:
    """An example is read by people who are in no grant and no audience."""
    patient, read = sample.run.grant.patient, PassageRead.objects.filter(step__run=sample.run)
    documents = (each.passage.document for each in read.select_related("passage__document"))
    if (patient and patient.is_restricted) or any(each.is_restricted for each in documents):
        message = _("No example is made from a restricted chart or a restricted library document.")
        raise _refusal(sample, message, "restricted")


def _move(example: Example, state: Example.State, by: User) -> None:
    example.state = state
    example.save(update_fields=["state", "checker", "comment"])
    _record(Act.EXAMPLE_DECIDED, example, by, decision=state.value)


def _record(act: Act, example: Example, by: User, **detail: str) -> None:
    run = example.sample.run
    about = {"examples": [str(example.id)], "becomes": str(example.kind), **detail}
    audit.record(act, run, by=by, patient_id=run.grant.patient_id, **about)


def _refusal(sample: Sample, message: str, code: str) -> Refusal:
    return Refusal(message, code=code, patient_id=sample.run.grant.patient_id)
