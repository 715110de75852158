"""The admin's pages, under the jobs that people come to do."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from governance.access import scoped_admin

# A title, what the section is for, and its apps' labels in order.
SECTIONS = [
    (
        _("Hospital and people"),
        _("Who works here, and whose charts they open."),
        "accounts access signin",
    ),
    (
        _("Models and budgets"),
        _("Which models answer, what may leave the hospital, and at what cost."),
        "gateway budgets",
    ),
    (
        _("Assistants"),
        _("What doctors can ask for, and the cases that a new version must pass."),
        "catalog releases tools rounds",
    ),
    (
        _("Library"),
        _("The guidelines, labels and policies that answers cite."),
        "library relations",
    ),
    (
        _("Prescription review"),
        _("The drug names and rules by which prescriptions are checked."),
        "formulary aliases",
    ),
    (
        _("Clinical rules"),
        _("The hospital's own limits, deadlines, templates and criteria."),
        "watch worklist records coding patterns plans",
    ),
    (
        _("Bringing charts in"),
        _("Links that read the record system, and what they could not read."),
        "interop_fhir interop_hl7 interop_views interop chart codes",
    ),
    (
        _("Serving other systems"),
        _("Where signed work is sent, and who may call Countersign or open it."),
        "interop_outbox interop_hooks interop_launch printing",
    ),
    (
        _("Monitoring"),
        _("What is running, what failed, and whether drafts help."),
        "runs feedback",
    ),
]


class Site(scoped_admin.Site):
    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> Any:
        """Most pages never read it, since their sidebar is kept."""
        return SimpleLazyObject(lambda: self._sections(request, app_label))

    def _sections(self, request: HttpRequest, app_label: str | None) -> list[Any]:
        """Sections stand in for apps, and an app's own page shows the section that it is in."""
        theirs = {app["app_label"]: app for app in super().get_app_list(request)}
        sections = []
        for name, purpose, labels in SECTIONS:
            apps = [theirs[label] for label in labels.split() if label in theirs]
            if apps and app_label in (None, *labels.split()):
                models = [model for app in apps for model in app["models"]]
                sections.append(apps[0] | {"name": name, "purpose": purpose, "models": models})
        return sections
