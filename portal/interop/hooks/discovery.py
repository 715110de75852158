"""The three services, and what each asks the record system to send with its call."""

from django.utils.translation import gettext as _

from portal.interop.hooks.models import Hook

_OF = "patient={{context.patientId}}"
_RESULTS = f"Observation?{_OF}&_sort=-date&_count=10&code="
# LOINC: creatinine and eGFR; body weight; pregnancy tests and status.
PREFETCH = {
    "patient": "Patient/{{context.patientId}}",
    "encounter": "Encounter/{{context.encounterId}}",
    "user": "{{context.userId}}",
    "orders": (
        f"MedicationRequest?{_OF}&status=active&_include=MedicationRequest:medication&_count=200"
    ),
    "allergies": f"AllergyIntolerance?{_OF}&_count=200",
    "conditions": f"Condition?{_OF}&_count=500",
    "kidneys": _RESULTS + "2160-0,14682-9,38483-4,33914-3,62238-1,98979-8",
    "weight": _RESULTS + "29463-7",
    "pregnancy": _RESULTS + "2106-3,2118-8,82810-3",
}
LATEST_ONLY = ("kidneys", "weight", "pregnancy")  # These may well have a next page.


def services() -> list[dict[str, object]]:
    descriptions = {
        Hook.PATIENT_VIEW: _("The patient's open worklist items, and a review of their medicines."),
        Hook.ORDER_SELECT: _("A review of the chosen medicines, by the hospital's approved rules."),
        Hook.ORDER_SIGN: _(
            "A review of all the draft medicines, by the hospital's approved rules."
        ),
    }
    usage = _("Every answer has a card. Show the lack of an answer as “not checked”.")
    return [
        {
            "id": hook.value,
            "hook": hook.value,
            "title": _("Countersign") + f" · {hook.label}",
            "description": description,
            "prefetch": PREFETCH,
            "usageRequirements": usage,
        }
        for hook, description in descriptions.items()
    ]
