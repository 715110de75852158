"""What information staff may learn of a view before it is approved: the names of its columns."""

from dataclasses import replace

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.approval.keys import require_approved_addresses
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.chart.tables.headers import fingerprint, key_of
from portal.chart.tables.layouts import Layout, Subject
from portal.chart.tables.mappings import saved_layouts
from portal.chart.tables.recognising import recognise
from portal.interop.views import parts
from portal.interop.views.models import View


def read_headers(view: View, *, by: User) -> bool:
    """Fit an unsaved version to the columns that its view has now. Says whether they are new."""
    from portal.interop.views.source import opened

    require(by, Right.MANAGE)
    require_approved_addresses(view, by=by)
    audit.record(Act.LINK_POLLED, by=by, link=view.slug, address=view.address, key=view.key)
    with opened(view.address, view.key, view.relation) as source:
        headers = source.headers
    known, view.headers = view.headers, headers
    if not known:
        _guess(view, by)
    _drop_the_missing(view)
    return known != headers


def _guess(view: View, by: User) -> None:
    """A saved mapping for these headers, or else what a file with them would be read as."""
    headers = view.headers
    view.parts = parts.guessed(view.holds, headers)
    if view.holds != parts.Holds.TEAMS and (number := parts.among(headers, parts.ROW_NUMBER)):
        view.row_key, view.changed = [number], parts.among(headers, parts.CHANGED)
    if view.holds == parts.Holds.CHARTS:
        care = (view.parts.get(part) for part in (parts.Part.TEAM, parts.Part.ATTENDING))
        extra = {parts.among(headers, parts.CHANGED), *care}  # Which an export would not have.
        own = [each for each in headers if each not in extra]
        saved = saved_layouts(by)
        layout = saved.get(fingerprint(headers)) or saved.get(fingerprint(own))
        layout = layout or recognise(own, f"{view.relation} {view.title}").layout
        view.mapping = layout.as_json()
        view.parts = view.parts if layout.subject is Subject.ENCOUNTERS else {}


def _drop_the_missing(view: View) -> None:
    spelt = {key_of(header): header for header in view.headers}

    def now(header: str) -> str:
        return spelt.get(key_of(header), "") if header else ""

    view.changed, view.row_key = now(view.changed), list(filter(None, map(now, view.row_key)))
    view.parts = {part: now(header) for part, header in view.parts.items() if now(header)}
    if view.mapping:
        layout = Layout.from_json(view.mapping)
        columns = (each._replace(header=now(each.header)) for each in layout.columns)
        kept = tuple(each for each in columns if each.header)
        view.mapping = replace(layout, columns=kept).as_json()
