from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import Role, User
from governance.accounts.roles import awaited_by


def roles_field() -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=_("Roles"),
        choices=Role.choices,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "A new role takes effect when a reviewer or a compliance officer has confirmed it."
        ),
    )


class InOurDepartments(forms.ModelForm[User]):
    by: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        department: Any = self.fields["department"]
        department.queryset = self.by.organisation.departments.all()


class NewPersonForm(InOurDepartments, UserCreationForm[User]):
    roles = roles_field()

    class Meta:
        model = User
        fields = ["username", "name", "department", "roles", "is_trainee"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(_("This user name is taken."))
        return username


class PersonForm(InOurDepartments):
    roles = roles_field()

    class Meta:
        model = User
        fields = ["name", "department", "roles", "is_trainee", "is_active"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["roles"] = [*self.instance.roles, *awaited_by(self.instance)]
        if self.instance == self.by:
            for name in ("department", "is_trainee", "is_active"):
                self.fields[name].disabled = True
                self.fields[name].help_text = _("Someone else must change this for you.")
