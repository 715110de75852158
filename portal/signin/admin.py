from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from governance.access.scoped_admin import ScopedAdmin, actor
from governance.audit.refusals import Refusal
from portal.signin import actions, lockout, second_factor, wording
from portal.signin.models import Account, Way

Deed = Callable[..., None]

CHANGES = wording.VALUES["change"]
DEEDS: dict[str, tuple[Deed, Any]] = {
    "unlock": (actions.unlock, _("Unlock")),
    "reset_second_factor": (actions.reset_second_factor, CHANGES["second_factor_reset"]),
    "sign_out": (actions.sign_out_everywhere, CHANGES["signed_out_everywhere"]),
}
COLUMNS = ("username", "name", "ways", "lock", "two_steps", "live_tokens", "last_login")


@admin.register(Account)
class AccountAdmin(ScopedAdmin[Account]):
    list_display = fields = COLUMNS
    list_display_links = None
    search_fields = ["username", "name"]
    ordering = ["username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Account | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        live = Count("tokens", filter=Q(tokens__revoked_at=None, tokens__expires_at__gt=Now()))
        people = super().get_queryset(request).annotate(live=live)
        return people.prefetch_related("identities", "second_factor")

    def furnish(self, rows: list[Any]) -> None:
        locks = lockout.locks(person.username for person in rows)
        for person in rows:
            person.locked_until = locks.get(person.username)

    def get_object(self, *args: Any, **kwargs: Any) -> Account | None:
        if person := super().get_object(*args, **kwargs):
            self.furnish([person])
        return person

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        handovers = {
            way.value: (partial(actions.hand_over, way=way), CHANGES[f"handed_to_{way}"])
            for way in actions.outside_ways()
        }
        deeds = DEEDS | handovers
        return {name: (partial(_for_each, do), name, label) for name, (do, label) in deeds.items()}

    @admin.display(description=_("Signs in with"))
    def ways(self, person: Account) -> str:
        if person.has_usable_password():
            return str(Way.PASSWORD.label)
        return " · ".join(str(Way(each.way).label) for each in person.identities.all())

    @admin.display(description=_("Locked until"))
    def lock(self, person: Any) -> str | None:
        until = person.locked_until
        return formats.localize(timezone.localtime(until)) if until else None

    @admin.display(description=_("Two-step verification"))
    def two_steps(self, person: Account) -> str:
        if hasattr(person, "second_factor"):
            return str(_("Turned on"))
        return str(
            _("Required, not set up") if second_factor.is_required(person) else _("Not set up")
        )

    @admin.display(description=_("API tokens"), ordering="live")
    def live_tokens(self, person: Any) -> int:
        return int(person.live)


def _for_each(do: Deed, _admin: object, request: HttpRequest, people: QuerySet[Account]) -> None:
    done = 0
    for person in people:
        try:
            do(person.id, by=actor(request))
            done += 1
        except Refusal as refusal:
            messages.error(request, f"{person.username}: {refusal}")
    if done:
        message = ngettext("Done for %(count)s account.", "Done for %(count)s accounts.", done)
        messages.success(request, message % {"count": done})
