"""What every page of the admin stands on: rights by role, and one organisation's rows."""

from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from governance.access.listing import Listing
from governance.access.rights import Right, holds
from governance.accounts.models import User
from governance.audit.refusals import Forbidden, Refusal

M = TypeVar("M", bound=Model)
REFUSED = "countersign.refused"
SHARED_PAGES = ("index", "app_list", "jsi18n", "logout")


def actor(request: HttpRequest) -> User:
    """The admin site lets nobody else as far as a model's pages."""
    return cast(User, request.user)


def may(request: HttpRequest, *rights: Right) -> bool:
    user = request.user
    return isinstance(user, User) and any(holds(user, right) for right in rights)


class Site(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        """Someone who is not staff, as a pharmacist, gets only to the models open to them."""
        if super().has_permission(request):
            return True
        pages = (page for page in self._registry.values() if page.has_view_permission(request))
        theirs = tuple(f"{page.opts.app_label}_{page.opts.model_name}_" for page in pages)
        name = getattr(request.resolver_match, "url_name", None) or ""
        return bool(theirs) and (name in SHARED_PAGES or name.startswith(theirs))


class ScopedAdmin(admin.ModelAdmin[M]):
    """Django's own permissions, and so the superuser flag, are never consulted."""

    organisation_field = "organisation"
    open_to: tuple[Right, ...] = (Right.MANAGE,)
    view_on_site = False
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER  # They count the whole table for each choice.

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[Listing]:
        return Listing

    def furnish(self, rows: list[M]) -> None:
        """Give a page's rows, all at once, what their columns would each ask the database for."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        ours = {self.organisation_field: actor(request).organisation_id}
        return super().get_queryset(request).filter(**ours)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> M | None:
        """Also for the pages that a model adds, which Django does not guard."""
        if not self.has_view_permission(request):
            raise Forbidden
        return super().get_object(request, object_id, from_field)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django filters on any column named in the URL, which lets hidden text be guessed."""
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in offered

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        """A list's only action needs no choosing."""
        choices = super().get_action_choices(request)
        return choices[1:] if len(choices[1:]) == 1 else choices

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may(request, *self.open_to)

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return may(request, *self.open_to)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may(request, Right.MANAGE)

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return may(request, Right.MANAGE)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        """Django makes a form class for each request. Ours learn who is filling them in."""
        form: Any = super().get_form(request, obj, change=change, **kwargs)
        form.by = actor(request)
        if REFUSED in request.META:
            form.is_valid = lambda _form: False
        return form

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except PermissionDenied:
            raise Forbidden from None
        except Refusal as refusal:
            refusal.recorded = False  # Django's transaction took the record with it.
            if refusal.status != HTTPStatus.CONFLICT:
                raise
            refusal.record(request.user)
            self.message_user(request, str(refusal), messages.ERROR)
            request.META[REFUSED] = True  # Again, this time only to show what was typed.
            return self.changeform_view(request, *args, **kwargs)
