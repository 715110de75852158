from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, holds
from governance.accounts.models import User
from portal.signin import tokens
from portal.signin.models import Scope

OFFERED_WITH = {
    Scope.LIBRARY: Right.SEARCH,
    Scope.READ: Right.REPLAY,
    Scope.DRAFT: Right.ASSIST,
    Scope.WRITE: Right.ASSIST,
    Scope.SIGN: Right.ASSIST,
    Scope.AUDIT: Right.AUDIT,
    Scope.METRICS: Right.MANAGE,
}


def password_field(label: Any, **attrs: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password", **attrs})
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget)


class SignInForm(forms.Form):
    username = UsernameField(
        label=_("Username"), max_length=150, widget=forms.TextInput({"autofocus": True})
    )
    password = password_field(_("Password"))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Verification code"),
        max_length=40,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "one-time-code"}),
    )


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    old_password = password_field(_("Old password"), autofocus=True)
    field_order = ["old_password"]

    def clean_new_password1(self) -> str:
        """Or a password that information staff gave would pass for one of the person's own."""
        new: str = self.cleaned_data["new_password1"]
        if new == self.cleaned_data.get("old_password"):
            raise forms.ValidationError(_("Choose a password that differs from the old one."))
        return new


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=60)
    scopes = forms.MultipleChoiceField(label=_("It may"), widget=forms.CheckboxSelectMultiple)
    days = forms.IntegerField(
        label=_("Days valid"), initial=tokens.USUAL_DAYS, min_value=1, max_value=tokens.MOST_DAYS
    )

    def __init__(self, owner: User, *args: Any) -> None:
        super().__init__(*args)
        scopes: Any = self.fields["scopes"]
        scopes.choices = [
            (scope.value, scope.label)
            for scope in Scope
            if scope not in OFFERED_WITH or holds(owner, OFFERED_WITH[scope])
        ]
