import json
from collections.abc import Iterable
from hashlib import sha256

from django.db import models

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance.audit.models import append_only
from governance.gateway.models import Deployment


class Trial(models.Model):
    """Of one skill version or, where there is none, of its run's team."""

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True, related_name="trial")
    skill = models.ForeignKey(Skill, models.PROTECT, null=True, related_name="+")
    chart = models.SlugField(db_index=False)  # A name: of one of the demo's, unless it has content.
    content = models.TextField(blank=True)  # See `charts.content_of`.
    # The one model that it may call, in force or not. None: whichever a doctor's run would.
    deployment = models.ForeignKey(Deployment, models.PROTECT, null=True, related_name="+")
    digest = models.CharField(max_length=64)  # Of its assistants, as a draft may change later.

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.run_id)


def digest_of(skills: Iterable[Skill]) -> str:
    content = {skill.slug: Skill.columns(skill.assistant) for skill in skills}
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
