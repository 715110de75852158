"""Each way in which a read can fail: a stable code, and one sentence for a doctor."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "fault": _("It had a fault, so tell information staff."),
    "withdrawn": _("It is no longer in service."),
    "changed": _("Its server has changed it, so it is stopped until the change is approved."),
    "gone": _("Its server no longer offers it, so tell information staff."),
    "no_identifier": _("The chart lacks a usable number that it needs, so nothing was sent."),
    "no_policy": _("It is outside the hospital, and is not approved to get this patient data."),
    "not_allowed": _("It led to a host that is not approved, where nothing was sent."),
    "not_inside": _("Its address now leads outside the hospital, so nothing was sent."),
    "no_key": _("Its API key is missing from this server, so tell information staff."),
    "unreachable": _("Its server could not be reached."),
    "unauthorised": _("Its server refused the API key, so tell information staff."),
    "error": _("Its server answered with an error."),
    "timeout": _("It did not answer in the time allowed."),
    "oversized": _("Its reply was too large, so none of it was used."),
    "malformed": _("Its reply was not in the expected form, so tell information staff."),
    "other_patient": _("Its reply was not about this patient, so none of it was used."),
}


class ToolFailure(Exception):
    """It never quotes a server, whose messages may hold patient text or a key."""

    def __init__(self, code: str, message: str = "", *, status: int | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.status = status  # Of the HTTP reply, where that was the failure.

    @property
    def for_staff(self) -> str:
        return f"{self} ({self.code}{f', HTTP {self.status}' if self.status else ''})"

    def __str__(self) -> str:
        return self.message or str(MESSAGES[self.code])
