"""Words for the details of this app's audit events."""

from django.utils.translation import gettext_lazy as _

from portal.feedback.models import Example, Rating, Reason

NAMES = {
    "accuracy": _("Accuracy"),
    "becomes": _("It becomes"),
    "completeness": _("Completeness"),
    "decision": _("State"),
    "examples": _("Examples"),
    "is_harmful": _("Could harm the patient"),
    "objection": _("Reason given"),
    "rating": _("Ratings"),
}
VALUES = {
    "becomes": dict(Example.Kind.choices),
    "decision": dict(Example.State.choices),
    "objection": dict(Reason.choices),
    "rating": dict(Rating.Value.choices),
}
