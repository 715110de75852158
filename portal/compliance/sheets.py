"""The tables that an officer exports, and the record that they did."""

import json
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.models import Basis
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.context import Channel
from governance.audit.models import Act
from portal.compliance import exports
from portal.compliance.changes import Revision
from portal.compliance.exports import Row
from portal.compliance.paging import Selection
from portal.compliance.viewers import COLUMNS, Viewer


def export(name: str, table: Iterator[Row], *, format: str, by: User, **about: Any) -> HttpResponse:
    """The table begins with its header. The event's checksum tells this file from an edited one."""
    dated = f"{name}-{timezone.localtime():%Y%m%d-%H%M%S}"
    response = exports.download(dated, next(table), table, format=format)
    about |= {"file": f"{dated}.{format}", "sha256": sha256(response.content).hexdigest()}
    audit.record(Act.EXPORTED, by=by, **about)
    return response


def of_events(selection: Selection) -> Iterator[Row]:
    ids = selection.newest(exports.MOST_ROWS + 1)
    if len(ids) > exports.MOST_ROWS:
        raise exports.TooLarge
    yield [
        *(_("Event"), _time(_("Time")), _("Account"), _("Person"), _("Act"), _("Patient")),
        *(_("Record number"), _("Basis"), _("Purpose"), _("Through"), _("Address"), _("Model")),
        *(_("Target"), _("Particulars")),
    ]
    acts, bases, channels = ({k: str(v) for k, v in of.choices} for of in (Act, Basis, Channel))
    for batch in selection.events(ids):
        for e in batch:
            patient = (e.patient.name, e.patient.record_number) if e.patient else (e.patient_id, "")
            yield [
                *(e.id, e.at, e.account, e.actor, acts.get(e.act, e.act), *patient),
                *(bases.get(e.basis), e.purpose, channels.get(e.channel), e.address, e.deployment),
                f"{e.target_type} {e.target_id}".strip(),
                json.dumps(e.detail, ensure_ascii=False) if e.detail else "",
            ]


def of_viewers(viewers: Sequence[Viewer], name: str, number: str) -> Iterator[Row]:
    yield [
        *(_("Patient"), _("Record number"), _("Account"), _("Person"), _("Department"), _("Basis")),
        *(_time(_("First time")), _time(_("Last time")), *COLUMNS.values()),
    ]
    for viewer in viewers:
        person, bases = viewer.person, ", ".join(str(label) for _code, label in viewer.bases)
        who = (person.username, person, person.department) if person else ("", _("The server"), "")
        yield [name, number, *who, bases, viewer.first, viewer.last, *viewer.figures]


def of_changes(revisions: Iterable[Revision]) -> Iterator[Row]:
    yield [
        *(
            _time(_("Time")),
            _("Account"),
            _("Person"),
            _("Act"),
            _("What was changed"),
            _("Target"),
        ),
        *(_("Field"), _("Before"), _("After")),
    ]
    for each in revisions:
        what = (each.at, each.by and each.by.username, each.by, each.verb, each.kind, each.name)
        yield from ([*what, field.field, field.old, field.new] for field in each.fields)


def _time(title: str) -> str:
    return f"{title} ({timezone.get_current_timezone_name()})"
