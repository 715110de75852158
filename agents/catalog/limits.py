"""Whether an assistant's settings make sense, as a hospital has typed them."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from agents.catalog.words import number_in_words
from agents.teams.shipped import TEAMS

Limits = Mapping[str, float]

FAR = 3  # Times. A lost decimal point, or mg/dL for mmol/L, is more.
MAY_BE_ZERO = ("count_age_from_60", "grace_days")
PER_CENTS = (
    *("in_range_goal", "below_range_goal", "older_in_range_goal", "older_below_range_goal"),
    *("weaning_fio2", "weaning_saturation"),
)
BELOW = (
    *((f"{whose}_low", f"{whose}_high") for whose in ("usual", "pregnancy", "ward", "intensive")),
    ("diastolic", "systolic"),
    ("diastolic", "systolic_from_80"),
    ("diastolic_high_risk", "systolic_high_risk"),
    ("most_driving_pressure", "most_plateau"),
)
# Whoever is sicker never gets the laxer limit.
AT_MOST = (
    ("emergency_minutes", "urgent_minutes"),
    ("shock_hours", "antimicrobial_hours"),
    ("potassium_to_start", "potassium_to_go_on"),
    ("systolic_high_risk", "systolic"),
    ("diastolic_high_risk", "diastolic"),
    ("ldl_high_risk", "ldl"),
    ("ldl_very_high_risk", "ldl_high_risk"),
    ("ldl_extreme_risk", "ldl_very_high_risk"),
    ("hba1c_above_target_days", "hba1c_days"),
    ("urine_albumin_raised_days", "urine_albumin_days"),
    ("troponins_apart_hours", "repeat_troponin_hours"),
)


def contradictions_in(limits: Limits) -> Iterator[str]:
    for name, value in limits.items():
        if value < 0 or (value == 0 and name not in MAY_BE_ZERO):
            yield _("The limit “%s” must be above 0.") % name
        elif value > 100 and name in PER_CENTS:
            yield _("The limit “%s” is a percentage, and so at most 100.") % name
    for low, high in (pair for pair in BELOW if limits.keys() >= {*pair}):
        if limits[low] >= limits[high]:
            yield _("The limit “%(low)s” must be below “%(high)s”.") % {"low": low, "high": high}
    for low, high in (pair for pair in AT_MOST if limits.keys() >= {*pair}):
        if limits[low] > limits[high]:
            yield _("The limit “%(low)s” cannot be above “%(high)s”.") % {"low": low, "high": high}


def cautions_about(limits: Limits) -> dict[str, str]:
    """A copy has another name, so each setting is compared with all that ship under its own."""
    shipped = [each.settings for team in TEAMS for stage in team.stages for each in stage]
    far = [
        f"{name} {number_in_words(value)}"
        for name, value in sorted(limits.items())
        if value and (usual := [settings[name] for settings in shipped if name in settings])
        if not any(each / FAR < value < each * FAR for each in usual)
    ]
    message = _("These are far from the usual limits. Check the number, sign and unit: %s.")
    return {"far": message % ", ".join(far)} if far else {}
