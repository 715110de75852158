from importlib import import_module
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import Group
from django.db.models import Count, Q, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, require
from governance.access.scoped_admin import ScopedAdmin, actor
from governance.accounts import actions
from governance.accounts.forms import NewPersonForm, PersonForm
from governance.accounts.models import Department, Organisation, Role, User
from governance.accounts.roles import awaited_by
from governance.audit.refusals import Absent

AWAITED = _(
    "The roles wait for a reviewer or a compliance officer to confirm them. A password that you "
    "have set must first be replaced by the person's own."
)

admin.site.site_header = admin.site.site_title = _("Countersign")
admin.site.index_title = _("Administration")

import_module("django.contrib.auth.admin")
admin.site.unregister(Group)  # Its page would hand out rights past our actions.


@admin.register(Organisation)
class OrganisationAdmin(ScopedAdmin[Organisation]):
    organisation_field = "id"
    fields = ["name", "time_zone"]
    list_display = ["name", "time_zone"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Organisation, form: Any, change: bool) -> None:
        actions.change_organisation(name=obj.name, time_zone=obj.time_zone, by=actor(request))

    def response_post_save_change(self, request: HttpRequest, obj: Organisation) -> Any:
        return redirect("admin:index")  # Not to a list of one.


@admin.register(Department)
class DepartmentAdmin(ScopedAdmin[Department]):
    fields = ["name"]
    list_display = ["name", "head_count"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Department]:
        heads = Count("people", filter=Q(people__is_active=True))
        return super().get_queryset(request).annotate(heads=heads).order_by("name")

    @admin.display(description=_("People"), ordering="heads")
    def head_count(self, department: Any) -> int:
        return int(department.heads)

    def save_model(self, request: HttpRequest, obj: Department, form: Any, change: bool) -> None:
        actions.save_department(obj, by=actor(request))


@admin.register(User)
class PersonAdmin(ScopedAdmin[User]):
    list_display = ["username", "name", "department", "role_names", "is_active", "last_login"]
    list_select_related = ["department", "role_request"]
    list_filter = ["is_active"]
    search_fields = ["username", "name", "department__name"]
    ordering = ["username"]

    @admin.display(description=_("Roles"))
    def role_names(self, person: User) -> str:
        names = [str(role.label) for role in Role if role in person.roles]
        if person.is_trainee:
            names.append(str(_("Trainee")))
        if awaited := getattr(person, "role_request", None):
            names.append(_("To be confirmed: %s") % awaited)
        return " · ".join(names)

    @admin.display(description=_("Password"))
    def password_link(self, person: User) -> str:
        address = reverse("admin:accounts_user_password", args=[person.id])
        return format_html('<a href="{}">{}</a>', address, _("Set a new password"))

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        rest = ["is_active", "password_link"] if obj else ["password1", "password2"]
        rights = ["roles", "is_trainee", "prescribes", "also_prescribes"]
        return ["username", "name", "department", *rights, *rest]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["username", "password_link"] if obj else []

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = PersonForm if obj else NewPersonForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def save_form(self, request: HttpRequest, form: ModelForm[User], change: bool) -> User:
        return form.instance

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        by = actor(request)
        entered: dict[str, Any] = {
            "name": obj.name,
            "roles": obj.roles,
            "is_trainee": obj.is_trainee,
        }
        if change:
            actions.change_person(obj.id, **entered, is_active=obj.is_active, by=by)
        else:
            password = form.cleaned_data["password1"]
            obj.id = actions.add_person(obj.username, **entered, password=password, by=by).id
        actions.move_person(obj.id, obj.department, by=by)
        actions.record_prescribing_rights(obj.id, form.rights(), by=by)
        if awaited_by(obj):
            self.message_user(request, AWAITED, messages.WARNING)

    def save_related(self, *args: Any, **kwargs: Any) -> None:
        """People's groups are care teams, and change on those pages."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.password_view)
        own = path("<int:person_id>/password/", view, name="accounts_user_password")
        return [own, *super().get_urls()]

    def password_view(self, request: HttpRequest, person_id: int) -> HttpResponse:
        require(actor(request), Right.MANAGE)
        person = self.get_object(request, str(person_id))
        if person is None:
            raise Absent
        if person == request.user:
            return redirect("admin:password_change")  # Which asks for the old one.
        form: Any = SetPasswordForm(person, request.POST or None)
        if form.is_valid():
            actions.reset_password(person.id, form.cleaned_data["new_password1"], by=actor(request))
            self.log_change(request, person, str(_("Set a new password")))
            self.message_user(request, _("The password is changed, and old sign-ins have ended."))
            self.message_user(request, AWAITED, messages.WARNING)
            return redirect("admin:accounts_user_change", person.id)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Set a new password"),
            "subtitle": str(person),
            "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),
        }
        return TemplateResponse(request, "admin/accounts/user/password.html", context)
