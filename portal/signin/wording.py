"""What the compliance pages say for the details of this app's audit events."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from portal.signin.models import Way

NAMES = {
    "cause": _("Cause"),
    "change": _("Kind of change"),
    "scopes": _("It may"),
    "second_factor": _("Two-step verification"),
    "token": _("API token"),
    "way": _("Signs in with"),
}
VALUES: dict[str, dict[str, StrOrPromise]] = {
    "cause": {
        "password": _("Wrong user name or password"),
        "second_factor": _("Wrong or used verification code"),
        "locked": _("The account was locked"),
        "directory_away": _("The directory could not be reached"),
        "provider": _("Single sign-on did not succeed"),
        "launch": _("A launch from the record system was not accepted"),
        "account_closed": _("This account is closed."),
        "no_user_name": _("No usable user name"),
        "name_taken": _("The account signs in another way"),
        "idle": _("Idle for too long"),
        "shift": _("The session reached its longest time"),
        "replaced": _("Someone else signed in on the same browser"),
        "credentials_changed": _("Changed how an account signs in"),
    },
    "change": {
        "password": _("Change password"),
        "second_factor_on": _("Set up two-step verification"),
        "second_factor_off": _("Turn off two-step verification"),
        "second_factor_reset": _("Reset two-step verification"),
        "recovery_codes": _("Make new recovery codes"),
        "signed_out_everywhere": _("End all sessions and revoke all API tokens"),
        "handed_to_ldap": _("Replace the password with the hospital directory"),
        "handed_to_oidc": _("Replace the password with single sign-on"),
    },
    "second_factor": {"app": _("Verification code"), "recovery_code": _("Recovery codes")},
    "way": {**dict(Way.choices), "launch": _("A launch from the record system")},
}
