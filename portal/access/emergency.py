from django.http import HttpResponse
from django.shortcuts import redirect, render

from governance.access import actions
from governance.access.actions.emergencies import TERM, NoMatch, TooOften
from governance.access.rights import Right, require
from governance.accounts.requests import SignedInRequest
from portal.access.forms import EmergencyForm


def emergency(request: SignedInRequest) -> HttpResponse:
    require(request.user, Right.READ)
    form, status = EmergencyForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            opened = actions.open_in_emergency(**form.cleaned_data, by=request.user)
            return redirect("chart:patient", opened.patient_id)
        except (NoMatch, TooOften) as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"form": form, "minutes": TERM.seconds // 60}
    return render(request, "access/emergency.html", context, status=status)
