"""How strong a model some work asks for."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Tier(models.TextChoices):
    SMALL = "small", _("Small: quick, simple work")
    MAIN = "main", _("Main: writing")
    REVIEWER = "reviewer", _("Reviewer: a second opinion")
    ENTAILMENT = "entailment", _("Entailment: judges sentences, and never writes")


# Where work goes when its own tier cannot take it: to a stronger model before a weaker one.
FALLS: dict[str, tuple[str, ...]] = {
    Tier.SMALL: (Tier.SMALL, Tier.MAIN, Tier.REVIEWER),
    Tier.MAIN: (Tier.MAIN, Tier.REVIEWER, Tier.SMALL),
    Tier.REVIEWER: (Tier.REVIEWER, Tier.MAIN, Tier.SMALL),
    Tier.ENTAILMENT: (Tier.ENTAILMENT,),
}
OF_WRITERS = [(tier.value, tier.label) for tier in Tier if tier in FALLS[Tier.MAIN]]
