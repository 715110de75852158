from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from governance.access import actions
from governance.access.forms import CareTeamForm
from governance.access.models import CareTeam, PatientRight
from governance.access.scoped_admin import ScopedAdmin, actor


@admin.register(CareTeam)
class CareTeamAdmin(ScopedAdmin[CareTeam]):
    form = CareTeamForm
    fields = ["name", "department", "is_shared", "members", "patient_count", "handed", "taken"]
    readonly_fields = ["patient_count"]
    list_select_related = ["department"]
    list_display = ["name", "department", "member_names", "patient_count"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> Any:
        theirs = PatientRight.objects.filter(group=OuterRef("group")).values("group")
        patients = Subquery(theirs.annotate(count=Count("*")).values("count"))
        teams = super().get_queryset(request).annotate(patients=patients)
        return teams.prefetch_related("group__user_set")

    @admin.display(description=_("Members"))
    def member_names(self, team: CareTeam) -> str:
        return " · ".join(map(str, team.group.user_set.all()))

    @admin.display(description=_("Patients"))
    def patient_count(self, team: CareTeam) -> int:
        return getattr(team, "patients", None) or 0

    def save_model(self, request: HttpRequest, obj: CareTeam, form: Any, change: bool) -> None:
        by, entered = actor(request), form.cleaned_data
        if change:
            team = obj
            actions.set_members(team, entered["members"], by=by)
        else:
            team = actions.create_care_team(entered["name"], members=entered["members"], by=by)
            obj.pk = team.pk
        actions.describe(team, **{name: entered[name] for name in CareTeamForm.Meta.fields}, by=by)
        if entered["handed"]:
            count = actions.hand_over(team, entered["handed"], by=by)
            self.message_user(request, _("Patients newly in this team's care: %d.") % count)
        if entered["taken"]:
            count = actions.take_from(team, entered["taken"], by=by)
            self.message_user(request, _("Patients no longer in this team's care: %d.") % count)
