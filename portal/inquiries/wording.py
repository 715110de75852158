"""How the trail shows the events of this app."""

from collections.abc import Collection, Iterator

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from portal.inquiries.models import Case, Seal

ARCHIVES = {"patient": _("The patient's copy"), "drafts": _("Assistants' drafts and the trail")}
NAMES = {
    "archive": _("Export"),
    "intact": _("Found intact"),
    "language": _("Language of the copy"),
    "recall": _("Recall"),
    "seal": _("Seal (SHA-256)"),
}
PAGES = {"documents": _("Signed documents"), "recall": _("Recall")}
IDS = ("case", "line", "particulars")


def addresses(model: type[Case | Seal], ids: Collection[str]) -> Iterator[tuple[object, str]]:
    """The page of each case, or of each seal's case."""
    found = model.objects.filter(id__in=ids).values_list("id", "case" if model is Seal else "id")
    return ((key, reverse("inquiries:case", args=[case_id])) for key, case_id in found)
