"""Checks that someone overrode with a reason. To add a kind, list its act in `Overrides.acts`."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from governance.accounts.models import User
from governance.audit.models import Act, Event
from portal.compliance.details import in_words
from portal.compliance.queues.flagged import Flagged
from portal.compliance.queues.items import Particulars
from portal.documents.models import Line


class Overrides(Flagged):
    slug = "overrides"
    title = _("Overrides")
    explanation = _("Holds on a document, and failed evaluations, that someone overrode.")
    acts = [Act.OVERRODE, Act.GATE_OVERRIDDEN]

    def summary(self, row: Event) -> str:
        if row.act == Act.OVERRODE:
            return in_words("holds", row.detail["holds"])[1]
        return f"{row.get_act_display()} · {row.detail.get('version', '')}"

    def particulars(self, row: Event, *, by: User) -> Particulars:
        if row.act != Act.OVERRODE or row.patient_id is None:
            return [in_words(name, value) for name, value in row.detail.items() if value]
        return list(_answers(row))


def _answers(event: Event) -> Iterator[tuple[StrOrPromise, str]]:
    lines = list(Line.objects.filter(version=int(event.target_id)).exclude(reasons={}))
    for key in event.detail["keys"]:
        held = [line for line in lines if key in line.reasons]
        yield from ((_("Sentence"), line.text) for line in held)
        yield from ((_("Reason given"), line.reasons[key]) for line in held[:1])
