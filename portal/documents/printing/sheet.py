from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from governance.accounts.languages import LOCALES
from knowledge.facts import Language
from portal.chart.pages.ages import age
from portal.documents.models import Version


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    """Every word that is printed, in the document's own language."""

    language: Language
    hospital: str
    title: str
    patient: str  # At the head of every page.
    warning: str  # There too, on anything but the signed version in force.
    sections: list[tuple[str, str]]  # An empty text is a slot, to be filled in by hand.
    closing: list[str]
    reference: str  # At the foot of every page.


def sheet_of(version: Version) -> Sheet:
    document = version.document
    with translation.override(LOCALES[document.language]):
        number = _("Version %(number)s") % {"number": version.number}
        return Sheet(
            language=document.language,
            hospital=str(document.organisation),
            title=document.title,
            patient=_patient(version),
            warning=warning_on(version),
            sections=[(s["title"], s["text"]) for s in version.printed_sections],
            closing=_closing(version),
            reference=f"{number} · {str(document.id)[:8]}",
        )


def _patient(version: Version) -> str:
    document, patient = version.document, version.document.patient
    begun = document.created_at
    day = timezone.localdate(document.encounter.as_of(begun) if document.encounter else begun)
    details = (patient.get_sex_display(), age(patient.born, day.isoformat()), patient.record_number)
    return " · ".join(filter(None, (patient.name, *details)))


def warning_on(version: Version) -> str:
    """Empty for the signed version that is in force."""
    if version.document.is_misfiled:
        return _("No longer this patient's encounter")
    if not version.is_signed:
        return _("Awaits countersignature") if version.awaits_countersignature else _("Not signed")
    later = version.document.versions.filter(number__gt=version.number, signature__isnull=False)
    return _("Amended by a later version") if later.exists() else ""


def _closing(version: Version) -> list[str]:
    lines = [_("Amended because: %s") % version.amendment] if version.amendment else []
    signed = _("Signed by %(signer)s, %(when)s")
    if trainee := getattr(version, "trainee_signature", None):
        names = {"signer": trainee.signer, "when": _minute(trainee.signed_at)}
        lines.append(_("Trainee: %(signer)s, %(when)s") % names)
        signed = _("Countersigned by %(signer)s, %(when)s")
    if version.is_signed:
        signature = version.signature
        lines.append(signed % {"signer": signature.signer, "when": _minute(signature.signed_at)})
    return lines


def _minute(time: datetime) -> str:
    return f"{timezone.localtime(time):%Y-%m-%d %H:%M}"
