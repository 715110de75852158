from typing import Any

from django import template

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance.accounts.models import User
from portal.feedback.models import Reason
from portal.feedback.opinions.actions import LONGEST_COMMENT
from portal.feedback.opinions.views import panel_of
from portal.feedback.quality import queries

register = template.Library()


@register.inclusion_tag("feedback/mount.html", takes_context=True)
def feedback_panel(context: template.Context, run: Run, skill: Skill) -> dict[str, Any]:
    user = context["user"]
    return {} if run.is_void else panel_of(run, skill, user) | {"may": context["may"], "user": user}


@register.inclusion_tag("feedback/object.html")
def objection_form(run: Run, **subject: object) -> dict[str, Any]:
    """`subject` has the `assistant`, and perhaps a `field`; or a `sentence`."""
    return {"run": run, "subject": subject, "reasons": Reason.choices, "longest": LONGEST_COMMENT}


@register.filter
def reviews_quality(user: object) -> bool:
    return isinstance(user, User) and queries.reviews_quality(user)
