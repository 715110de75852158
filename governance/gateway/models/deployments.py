"""The models that may be used, and what may be sent to them."""

from decimal import ROUND_UP, Decimal
from typing import Any

import orjson
from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from governance.approval.models import Approvable, State
from governance.gateway import addresses
from governance.gateway.classes import OF_JOB, OF_SEARCH, DataClass, labels_of
from governance.gateway.failures import ModelFailure
from governance.gateway.jobs import SPOKEN, Job
from governance.gateway.presets import LIMIT_FIELDS, PRESETS, Option, Preset, Server, Structure
from governance.gateway.purposes import LIBRARY
from governance.gateway.tiers import Tier
from governance.gateway.tokens import KNOWS_CHINESE, estimate_tokens

PRICE: dict[str, Any] = {
    "max_digits": 10,
    "decimal_places": 4,
    "validators": [MinValueValidator(0)],
}
PRICED_TOKENS = 1_000_000
LEAST_COST = Decimal("1e-8")


class Deployment(Approvable):
    """A model at an address. The embedded ones have no address of their own: see `LocalModel`."""

    title = models.CharField(_("title"), max_length=200)
    job = models.CharField(_("job"), max_length=12, choices=Job, default=Job.CHAT)
    server = models.CharField(_("kind of server"), max_length=12, choices=Server)
    base_url = models.CharField(_("address"), max_length=300, blank=True)
    model = models.CharField(_("model name"), max_length=200)
    key_name = models.CharField(_("API key"), max_length=40, blank=True)
    is_outside = models.BooleanField(_("outside the hospital"), default=True)
    context_tokens = models.PositiveIntegerField(
        _("context length in tokens"), validators=[MinValueValidator(64)]
    )
    tier = models.CharField(_("tier"), max_length=12, choices=Tier, default=Tier.MAIN)
    concurrency = models.PositiveSmallIntegerField(_("calls at once"), default=0)  # 0: no limit.
    input_price = models.DecimalField(_("price of a million tokens read"), default=0, **PRICE)
    cached_price = models.DecimalField(
        _("price of a million tokens read from the cache"), null=True, blank=True, **PRICE
    )
    output_price = models.DecimalField(_("price of a million tokens written"), default=0, **PRICE)
    priority = models.PositiveSmallIntegerField(_("order of use"), default=10)
    structure = models.CharField(
        _("structured output"), max_length=12, choices=Structure, default=Structure.JSON_SCHEMA
    )
    limit_field = models.CharField(
        _("name of the length limit"),
        max_length=24,
        choices=[(name, name) for name in LIMIT_FIELDS],
        default="max_tokens",
    )
    left_out = ArrayField(
        models.CharField(max_length=12, choices=Option),
        verbose_name=_("left out of requests"),
        default=list,
        blank=True,
    )
    reasoning_tokens = models.PositiveSmallIntegerField(
        _("room for reasoning in tokens"), default=0
    )
    tokens_per_character = models.FloatField(
        _("tokens for a Chinese character"),
        default=KNOWS_CHINESE,
        validators=[MinValueValidator(0.5), MaxValueValidator(3)],
    )
    timeout_seconds = models.PositiveSmallIntegerField(
        _("time limit in seconds"),
        default=180,
        validators=[MinValueValidator(1), MaxValueValidator(1800)],
    )
    is_stand_in = models.BooleanField(_("small stand-in model"), default=False)
    question_prefix = models.CharField(_("text before a question"), max_length=200, blank=True)
    passage_prefix = models.CharField(_("text before a passage"), max_length=200, blank=True)
    chinese_voice = models.CharField(_("voice for Chinese"), max_length=100, blank=True)
    english_voice = models.CharField(_("voice for English"), max_length=100, blank=True)

    class Meta(Approvable.Meta):
        verbose_name = _("model deployment")
        verbose_name_plural = _("model deployments")

    @property
    def preset(self) -> Preset:
        return PRESETS[self.server]

    @property
    def is_embedded(self) -> bool:
        return self.server == Server.EMBEDDED

    @property
    def is_cloud(self) -> bool:
        """A local Ollama passes its `cloud` models' prompts on to its maker."""
        relayed = self.server == Server.OLLAMA and self.model.lower().endswith((":cloud", "-cloud"))
        return self.preset.is_cloud or relayed

    @property
    def recipient(self) -> str:
        """Who gets the text, as someone who decides on a policy needs to see it."""
        return f"{self.model} · {self.base_url} ({self})"

    @property
    def build(self) -> str:
        """Of a model that runs in process: the digest of its files, which ends its name."""
        return self.model.rpartition(":")[2]

    @property
    def identity(self) -> str:
        """All that its vectors depend on. Two servers may give one name to different models."""
        if self.is_embedded:
            return f"{Server.EMBEDDED}:{self.build}"
        prefixes = self.question_prefix, self.passage_prefix
        length = self.context_tokens, float(self.tokens_per_character)
        return orjson.dumps([self.model, self.base_url, *prefixes, *length]).decode()

    @property
    def queue(self) -> str:
        """Its versions are one server, and share its slots."""
        return f"{self.organisation_id}/{self.slug}"

    def voice_for(self, language: str) -> str:
        """Where only one is named, it speaks both."""
        own = self.chinese_voice if language == "zh" else self.english_voice
        return own or self.chinese_voice or self.english_voice

    def cost_of(self, read: int, written: int, cached: int = 0) -> Decimal:
        cached_price = self.input_price if self.cached_price is None else self.cached_price
        total = (read - cached) * self.input_price + cached * cached_price
        cost = Decimal(total + written * self.output_price) / PRICED_TOKENS
        return cost.quantize(LEAST_COST, ROUND_UP)

    def require(self, job: Job) -> None:
        if self.job != job:
            raise ModelFailure("wrong_job")

    def tokens(self, text: str) -> int:
        return estimate_tokens(text, self.tokens_per_character)

    def keys_used(self) -> dict[str, list[str]]:
        return {self.key_name: [self.base_url]} if self.key_name else {}

    def blockers(self) -> list[str]:
        if self.is_embedded:
            is_served = LocalModel.objects.filter(job=self.job, model=self.model).exists()
            return [] if is_served else [str(_("This server no longer runs this model."))]
        if self.is_outside:
            return []
        if self.is_cloud:
            return [str(_("This model runs in its vendor's cloud, not inside the hospital."))]
        if not addresses.leads_inside(self.base_url):
            return [str(_("This address is not on the hospital's own network."))]
        return []


class DataPolicy(Approvable):
    """Lets some classes of data go, for some work, to one model at one address outside."""

    deployment = models.ForeignKey(
        Deployment, models.PROTECT, related_name="policies", verbose_name=_("model deployment")
    )
    purposes = ArrayField(models.SlugField(), verbose_name=_("purposes"))  # As in a grant.
    classes = ArrayField(
        models.CharField(max_length=12, choices=DataClass), verbose_name=_("data classes")
    )
    basis = models.TextField(_("basis"))

    class Meta(Approvable.Meta):
        verbose_name = _("data policy")
        verbose_name_plural = _("data policies")

    def blockers(self) -> list[str]:
        if not self.deployment.is_outside:
            return [str(_("A model inside the hospital needs no policy."))]
        if self.deployment.state == State.DRAFT:
            return [str(_("Its deployment is a draft, whose address could still change."))]
        if self.deployment.job in SPOKEN:
            return self._lacking_for(self.deployment.job)
        if self.deployment.job != Job.CHAT and LIBRARY not in self.purposes:
            return [str(_("This model serves search, so the purposes must include the library."))]
        if self.deployment.job != Job.CHAT and not OF_SEARCH.issubset(self.classes):
            return [str(_("This model serves search, so it must get passages and questions."))]
        return []

    def cautions(self) -> dict[str, str]:
        text = _("People's voices, and any name that they say, leave the hospital for %s.")
        is_heard = self.deployment.job == Job.DICTATION
        return {"recordings": text % self.deployment.base_url} if is_heard else {}

    def _lacking_for(self, job: str) -> list[str]:
        if job not in self.purposes:
            return [_("The purposes must include this model's job: %s.") % Job(job).label]
        if missing := OF_JOB[job] - {*self.classes}:
            return [_("This job also needs these classes: %s.") % " · ".join(labels_of(missing))]
        return []


class LocalModel(models.Model):
    """How this installation's embedded model for a job is doing; for chat, on which port too."""

    class Phase(models.TextChoices):
        DOWNLOADING = "downloading"
        FAILED = "failed"
        READY = "ready"

    job = models.CharField(primary_key=True, max_length=12, choices=Job, default=Job.CHAT)
    phase = models.CharField(max_length=12, choices=Phase)
    model = models.CharField(max_length=200, blank=True)
    fraction = models.FloatField(null=True)  # Of the download, where its size is known.
    why = models.TextField(blank=True)
    base_url = models.CharField(max_length=300, blank=True)
    context_tokens = models.PositiveIntegerField(default=0)
    is_stand_in = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.model} {self.phase}"

    def serves(self, deployment: Deployment) -> bool:
        is_long_enough = self.context_tokens >= deployment.context_tokens
        return self.phase == self.Phase.READY and self.model == deployment.model and is_long_enough
