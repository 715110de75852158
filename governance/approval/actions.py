"""The lifecycle's writes. An organisation proposes what came with the product."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from simple_history.utils import bulk_create_with_history

from governance import statements
from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.approval import gate, keys
from governance.approval.models import TRANSITIONS, Approvable, State
from governance.approval.queries import A, next_number, versions_of
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write

ACTS = {
    State.IN_REVIEW: Act.SUBMITTED,
    State.APPROVED: Act.APPROVED,
    State.REJECTED: Act.REJECTED,
    State.RETIRED: Act.RETIRED,
}


def take_turn(by: User | Organisation, right: Right = Right.MANAGE) -> Organisation:
    """Check that `by` may write versions, and hold others' changes until this transaction ends."""
    if isinstance(by, User):
        require(by, right)
    return _locked(by.organisation_id if isinstance(by, User) else by.id)


@write
def save_draft(item: A, *, by: User | Organisation) -> A:
    """A new draft becomes the next version of its slug. Its last editor is its author."""
    organisation = take_turn(by, item.right_to_write)
    if item._state.adding:
        item.organisation = organisation
        item.number = next_number(item)
    elif not _lock(item, by).filter(id=item.id, state=State.DRAFT).exists():
        raise Refusal(_("Only a draft can be changed. Make a new version."), code="frozen")
    item.author = by if isinstance(by, User) else None
    save_as(item, by)
    return item


@write
def submit(item: Approvable, *, by: User | Organisation) -> None:
    if isinstance(by, User):
        require(by, item.right_to_write)
    _move(item, State.IN_REVIEW, by)


@write
def propose(item: A, *, by: User | Organisation) -> A:
    """Save a new version and put it in review."""
    submit(save_draft(item, by=by), by=by)
    return item


@write
def propose_shipped(items: Sequence[A], *, by: Organisation) -> None:
    """Numbered versions of one kind, straight into review. A start may bring hundreds."""
    for item in items:
        item.organisation, item.state = by, State.IN_REVIEW
    if items:
        bulk_create_with_history(items, type(items[0]))
        statements.insert(*(audit.event(Act.SUBMITTED, i, by=by, version=str(i)) for i in items))


def cautions_of(item: Approvable) -> dict[str, str]:
    """All that its reviewer must confirm: what its kind asks, and a key's new address."""
    return keys.cautions(item) | item.cautions()


@write
def approve(
    item: Approvable,
    *,
    by: User,
    comment: str = "",
    confirmed: Collection[str] = (),
    override: str = "",
) -> None:
    """Put a version in force, retiring the one that it replaces.

    `override` is the reviewer's reason for doing so although its gate objects.
    """
    require(by, Right.APPROVE)
    if item.author_id == by.id:
        raise Refusal(_("Someone other than its author must approve it."), code="own_version")
    if blockers := item.blockers():
        raise Refusal(" ".join(blockers), code="blocked")
    versions = _lock(item, by)
    if unconfirmed := [text for name, text in cautions_of(item).items() if name not in confirmed]:
        message = _("It was not approved. First confirm this on its own page: “%s”")
        raise Refusal(message % " ".join(unconfirmed), code="unconfirmed")
    replaced = versions.filter(state=State.APPROVED).exclude(id=item.id).first()
    if replaced and replaced.number > item.number:
        raise Refusal(_("A newer version, %s, is already in force.") % replaced, code="older")
    if versions.filter(id=item.id, state=State.IN_REVIEW) and (against := gate.objection_to(item)):
        comment = f"{_override(item, against, override.strip(), by)}\n{comment}".strip()
    if replaced:
        _move(replaced, State.RETIRED, by)
    _move(item, State.APPROVED, by, comment)
    item.take_effect(by)


@write
def reject(item: Approvable, *, by: User, comment: str = "") -> None:
    require(by, Right.APPROVE)
    _move(item, State.REJECTED, by, comment)


@write
def retire(item: Approvable, *, by: User) -> None:
    """Taking something out of service needs no second person."""
    require(by, item.right_to_write, Right.APPROVE)
    _move(item, State.RETIRED, by)


def _override(item: Approvable, objection: gate.Objection, reason: str, by: User) -> str:
    """Put the reason on record, and return what the version's own page is to say of it."""
    if not any(map(str.isalnum, reason)):
        message = _("It was not approved. %s To approve it anyway, give a reason on its own page.")
        raise Refusal(message % objection.text, code=objection.code)
    if len(reason) > gate.LONGEST_REASON:
        message = _("It was not approved. Give the reason in at most %d characters.")
        raise Refusal(message % gate.LONGEST_REASON, code="reason_too_long")
    about = {"code": objection.code, "evaluation": objection.evidence, "reason": reason}
    audit.record(Act.GATE_OVERRIDDEN, item, by=by, version=str(item), **about)
    note = _("%(objection)s Approved anyway, because: %(reason)s")
    return note % {"objection": objection.text, "reason": reason}


def _lock(item: A, by: User | Organisation) -> QuerySet[A]:
    """Changes to one organisation's versions take turns."""
    if item.organisation_id != (by.organisation_id if isinstance(by, User) else by.id):
        raise Absent
    _locked(item.organisation_id)
    return versions_of(item)


def _locked(organisation_id: UUID) -> Organisation:
    return Organisation.objects.select_for_update(no_key=True).get(id=organisation_id)


def _move(item: Approvable, state: State, by: User | Organisation, comment: str = "") -> None:
    _lock(item, by)
    item.refresh_from_db()
    if (item.state, state) not in TRANSITIONS:
        message = _("%(item)s is “%(state)s”, so it cannot become “%(wanted)s”.")
        labels = {"item": item, "state": State(item.state).label, "wanted": state.label}
        raise Refusal(message % labels, code="wrong_state")
    if item.state == State.IN_REVIEW and isinstance(by, User):
        item.approver, item.decided_at, item.comment = by, timezone.now(), comment
    item.state = state
    save_as(item, by)
    audit.record(ACTS[state], item, by=by, version=str(item))


def save_as(item: Approvable, by: User | Organisation) -> None:
    item._history_user = by if isinstance(by, User) else None  # type: ignore[attr-defined]
    item.save()
