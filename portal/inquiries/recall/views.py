from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from governance.access.rights import Right, require
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent
from portal.compliance import exports, sheets
from portal.inquiries.models import Use
from portal.inquiries.queries import signatures_of
from portal.inquiries.recall import queries
from portal.inquiries.recall.kinds import KINDS
from portal.inquiries.recall.queries import Recalled

PAGE_SIZE = 50
EXPORTED_AT_ONCE = 500


class RecallForm(forms.Form):
    kind = forms.ChoiceField(choices=lambda: [(name, name) for name in KINDS])
    name = forms.RegexField(r"^[\w.-]+$", max_length=100)  # These two go into the trail.
    edition = forms.RegexField(r"^[\w.-]+$", max_length=64, required=False)
    only_shown = forms.BooleanField(required=False)


@require_safe
def editions(request: SignedInRequest) -> HttpResponse:
    require(request.user, Right.AUDIT)
    if (kind := KINDS.get(request.GET.get("kind") or next(iter(KINDS)))) is None:
        raise Absent
    used = queries.editions_used(kind.name, by=request.user)
    titles = kind.titles(request.user.organisation_id, {each.name for each in used})
    typed = request.GET.get("q", "").strip()
    titled = ({**each._asdict(), "title": titles.get(each.name, "")} for each in used)
    found = [e for e in titled if typed.casefold() in f"{e['name']} {e['title']}".casefold()]
    audit.record(Act.TRAIL_READ, by=request.user, page="recall")
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"kinds": KINDS.values(), "kind": kind, "page": page, "typed": typed}
    return render(request, "inquiries/editions.html", context | {"most": queries.MOST_COUNTED})


@require_safe
def documents(request: SignedInRequest) -> HttpResponse:
    asked, uses = _asked(request)
    page = Paginator(uses, PAGE_SIZE).get_page(request.GET.get("page"))
    found, kind = list(queries.recalled(list(page), by=request.user)), KINDS[asked["kind"]]
    audit.record(Act.TRAIL_READ, by=request.user, recall=_named(asked))
    audit.record_list((each.version.document.patient_id for each in found), by=request.user)
    title = kind.titles(request.user.organisation_id, [asked["name"]]).get(asked["name"])
    context = {"asked": asked, "kind": kind, "title": title, "page": page, "found": found}
    return render(request, "inquiries/recall.html", context)


@require_POST
def export(request: SignedInRequest) -> HttpResponse:
    (asked, uses), by = _asked(request), request.user
    if (format_ := request.POST.get("format", "")) not in exports.FORMATS:
        raise Absent
    if uses.count() > exports.MOST_ROWS:
        raise exports.TooLarge
    every, listed = list(uses), set()

    def table() -> Iterator[exports.Row]:
        yield _header()
        for start in range(0, len(every), EXPORTED_AT_ONCE):
            for each in queries.recalled(every[start : start + EXPORTED_AT_ONCE], by=by):
                listed.add(each.version.document.patient_id)
                yield _row(each)

    about = {"recall": _named(asked), "rows": len(every)}
    response = sheets.export("recall", table(), format=format_, by=by, **about)
    audit.record_list(listed, by=by)
    return response


def _asked(request: SignedInRequest) -> tuple[dict[str, Any], QuerySet[Use]]:
    require(request.user, Right.AUDIT)
    if not (form := RecallForm(request.GET)).is_valid():
        raise Absent
    return form.cleaned_data, queries.uses_of(**form.cleaned_data, by=request.user)


def _named(asked: dict[str, Any]) -> str:
    return "{kind} {name} {edition}".format(**asked).strip()


def _header() -> exports.Row:
    return [
        *(_("Short name"), _("Version used"), _("Patient"), _("Record number")),
        pgettext("of a patient", "Document"),
        *(_("Document's version"), _("Amended since"), _("Signed by"), _("Time of signing")),
        *(_("Sentences that rest on it"), _("What it raised in the draft")),
    ]


def _row(each: Recalled) -> exports.Row:
    version, patient = each.version, each.version.document.patient
    return [
        *(each.use.name, each.use.edition, patient.name, patient.record_number),
        version.document.title if each.is_open else _("Restricted chart"),
        version.number,
        _("Yes") if version.is_amended else _("No"),  # type: ignore[attr-defined]
        ", ".join(str(signature.signer) for signature in signatures_of(version)),
        version.signature.signed_at,
        "\n".join(line.text for line in each.lines),
        "\n".join(each.findings),
    ]
