from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from governance.access.rights import ROLES, Right
from governance.access.scoped_admin import ScopedAdmin, actor, may
from governance.accounts.models import User
from portal.worklist.actions.policies import remove_policy, set_policy
from portal.worklist.models import Policy

TIMES = ["critical_minutes", "warning_hours", "routine_hours"]
TOLD = ["told_first", "told_next"]


class PolicyForm(forms.ModelForm[Policy]):
    by: User

    class Meta:
        widgets = {name: FilteredSelectMultiple(_("people"), is_stacked=False) for name in TOLD}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        people = self.by.organisation.people.filter(is_active=True)
        clinicians = people.filter(roles__overlap=ROLES[Right.READ]).order_by("username")
        fields["told_first"].queryset = fields["told_next"].queryset = clinicians
        fields["department"].queryset = self.by.organisation.departments.all()


@admin.register(Policy)
class PolicyAdmin(ScopedAdmin[Policy]):
    form = PolicyForm
    actions = None
    list_display = ["__str__", *TIMES]
    list_select_related = ["department"]
    fields = ["department", *TIMES, *TOLD]

    def has_delete_permission(self, request: HttpRequest, obj: Policy | None = None) -> bool:
        return may(request, Right.MANAGE)

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        told = form.cleaned_data
        set_policy(obj, first=told["told_first"], then=told["told_next"], by=actor(request))

    def delete_model(self, request: HttpRequest, obj: Policy) -> None:
        remove_policy(obj, by=actor(request))
