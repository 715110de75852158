from collections.abc import Mapping
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import MinValueValidator
from django.http import QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from governance import secrets
from governance.approval.forms import VersionForm
from governance.approval.models import State
from governance.gateway import addresses
from governance.gateway.classes import DataClass
from governance.gateway.jobs import Job
from governance.gateway.models import DataPolicy, Deployment
from governance.gateway.presets import ENCODER_TOKENS, PRESETS, Option, Server
from governance.gateway.purposes import purposes_of_models

TEST = "_test"  # The name of the button that tries the connection and saves nothing.
INSIDE, OUTSIDE = "inside", "outside"
USUAL = _("Leave it empty for what is usual on this kind of server.")
LEAST_CHAT_TOKENS = 1024
MAIN = ["job", "server", "base_url", "model", "context_tokens", "key_name"]
PREFIXES = ["question_prefix", "passage_prefix"]
VOICES = ["chinese_voice", "english_voice"]
USE = ["title", "tier", "priority", "concurrency", "timeout_seconds"]
PRICES = ["input_price", "cached_price", "output_price"]
MANNER = ["structure", "limit_field", "left_out", "reasoning_tokens", "tokens_per_character"]
TUNABLE = [*USE, *PRICES, *MANNER]
BY_PRESET = ["structure", "limit_field", "concurrency"]


class DeploymentForm(VersionForm[Deployment]):
    """The kind of server fills in whatever is left empty."""

    key_name = forms.ChoiceField(label=_("API key"), required=False)
    location = forms.ChoiceField(
        label=_("Where the model runs"),
        required=False,
        choices=[
            ("", _("Work it out from the kind of server and the address")),
            (INSIDE, _("Inside the hospital")),
            (OUTSIDE, _("Outside the hospital")),
        ],
        help_text=_("A relay on your network that passes requests on to a vendor is outside."),
    )
    left_out = forms.MultipleChoiceField(
        label=_("Left out of requests"),
        choices=Option.choices,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("For a model that refuses one of these. The connection test finds out."),
    )

    class Meta:
        model = Deployment
        fields = [*MAIN, *TUNABLE, *PREFIXES, *VOICES]
        help_texts = {
            "base_url": _("For example, http://10.0.0.5:8000/v1. A vendor's cloud needs none."),
            "model": _(
                "As the server knows it, such as Qwen/Qwen3-32B. Most vendors have a usual one."
            ),
            "context_tokens": _(
                "Leave it empty for what is usual. For embedding and reranking that is 512, and "
                "longer passages are cut to fit."
            ),
            "question_prefix": _(
                "Some embedding models expect one, such as “query: ” with its space. A line break "
                "can be typed as \\n."
            ),
            "chinese_voice": _("For reading aloud, as the server names it. One can speak both."),
            "structure": USUAL,
            "limit_field": USUAL,
            "concurrency": _("Across all workers. Empty is what is usual, and 0 is no limit."),
            "input_price": _(
                "In the organisation's currency, as are budgets. A second of dictation counts as "
                "a token, and so does a character that is read aloud."
            ),
            "cached_price": _("Leave it empty where the cache makes no difference to the price."),
            "reasoning_tokens": _("For a model whose reasoning cannot be turned off."),
            "priority": _(
                "Within a tier the lowest number is used first, and the rest are fallbacks."
            ),
            "tokens_per_character": _("1 suits Qwen, GLM and DeepSeek; 2.5, English-only models."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        for name in fields.keys() - {"server"}:
            fields[name].required = False
        for name in PREFIXES:
            fields[name].strip = False
        for name in ("structure", "limit_field"):
            fields[name].choices = [("", "—"), *fields[name].choices]
        fields["key_name"].choices = secrets.choices(self.instance.key_name)
        fields["key_name"].help_text = _(
            "Keys stay on the server. To add one, save it as a file in the folder %(folder)s of "
            "the data folder, or set %(variable)s."
        ) % {"folder": secrets.folder().name, "variable": f"{secrets.PREFIX}NAME"}
        if self.is_first:
            self.initial.update(dict.fromkeys(BY_PRESET, ""))
        else:
            fields["job"].disabled = True  # Or approving it would leave the old job undone.
            self.initial["location"] = OUTSIDE if self.instance.is_outside else INSIDE
        if self.instance.is_embedded:
            for name in fields.keys() - TUNABLE:
                fields[name].disabled = True
        else:
            fields["server"].choices = [c for c in Server.choices if c[0] != Server.EMBEDDED]

    def is_valid(self) -> bool:
        return super().is_valid() and TEST not in self.data

    def suit(self, settings: Mapping[str, Any]) -> None:
        """Show the form again with what a connection test found."""
        assert isinstance(self.data, QueryDict)
        self.data = data = self.data.copy()
        for name, value in settings.items():
            data.setlist(name, value if isinstance(value, list) else [str(value)])

    def clean_base_url(self) -> str:
        typed = self.cleaned_data["base_url"]
        usual = PRESETS[self.cleaned_data.get("server", Server.OTHER)].address
        return addresses.tidy(typed, urlsplit(usual).path or "/v1") if typed else ""

    def clean(self) -> dict[str, Any]:
        entered = self.cleaned_data = super().clean()
        if not self.errors:
            self._fill(entered)
            self._suit_job(entered)
        if not self.errors and not self.instance.is_embedded:
            self._locate(entered)
        if not self.errors and self.is_first:
            self.instance.slug = self._free_slug(f"{entered['server']}-{entered['model']}")
        return entered

    def _fill(self, entered: dict[str, Any]) -> None:
        preset = PRESETS[entered["server"]]
        job = entered["job"] or Job.CHAT
        usual = {name: getattr(Deployment(), name) for name in ("job", *TUNABLE)} | {
            **{name: getattr(preset, name) for name in BY_PRESET},
            "base_url": preset.address,
            "model": preset.models.get(job, ""),
            "context_tokens": preset.context_tokens if job == Job.CHAT else ENCODER_TOKENS,
            "title": entered["model"] or preset.models.get(job, ""),
        }
        if not (entered["structure"] or entered["left_out"]):  # Nobody has said how to ask it.
            entered["left_out"] = [option.value for option in preset.left_out]
        entered.update({name: usual[name] for name in usual if entered[name] in ("", None)})
        for name in ["model"] if self.instance.is_embedded else ["base_url", "model"]:
            if not entered[name]:
                self.add_error(name, self.fields[name].error_messages["required"])

    def _suit_job(self, entered: dict[str, Any]) -> None:
        job = entered["job"]
        if job not in PRESETS[entered["server"]].jobs:
            self.add_error("job", _("This kind of server does not offer this job."))
        if job == Job.CHAT and entered["context_tokens"] < LEAST_CHAT_TOKENS:
            least = {"limit_value": LEAST_CHAT_TOKENS}
            self.add_error("context_tokens", MinValueValidator.message % least)
        elif entered["reasoning_tokens"] > entered["context_tokens"] // 2:
            self.add_error("reasoning_tokens", _("This may be at most half of the context."))
        for name in PREFIXES:
            if entered[name] and job != Job.EMBEDDING:
                self.add_error(name, _("Only an embedding model takes this."))
        named = [name for name in VOICES if entered[name]]
        if job == Job.SPEECH and not (named or self.instance.is_embedded):
            self.add_error(VOICES[0], _("Name a voice for at least one language."))
        elif job != Job.SPEECH and named:
            self.add_error(named[0], _("Only a model that reads aloud takes this."))

    def _locate(self, entered: dict[str, Any]) -> None:
        """Inside has to be shown. `Deployment.blockers` refuses a claim of it that is not."""
        address, stated = entered["base_url"], entered["location"]
        described = Deployment(server=entered["server"], model=entered["model"])
        is_presumed = not stated and described.preset.is_self_hosted and not described.is_cloud
        is_plain = address.startswith("http:")
        is_near = (is_presumed or is_plain) and addresses.leads_inside(address)
        if is_near is None:
            self.add_error("base_url", _("No machine of this name was found."))
        elif is_plain and not is_near:
            self.add_error("base_url", _("An address beyond the hospital's network needs https."))
        self.instance.is_outside = not (stated == INSIDE or (is_presumed and is_near))

    def _free_slug(self, name: str) -> str:
        stem = slugify(name.replace("/", "-").replace(":", "-"))[:44].strip("-")
        ours = Deployment.objects.filter(organisation=self.by.organisation_id)
        taken = set(ours.values_list("slug", flat=True))
        slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(slug for slug in slugs if slug not in taken)


class RecipientField(forms.ModelChoiceField[Deployment]):
    def label_from_instance(self, obj: Deployment) -> str:
        return obj.recipient


class DataPolicyForm(VersionForm[DataPolicy]):
    deployment = RecipientField(Deployment.objects.none(), label=_("Model deployment"))
    purposes = forms.MultipleChoiceField(
        label=_("Purposes"),
        widget=forms.CheckboxSelectMultiple,
    )
    classes = forms.MultipleChoiceField(
        label=_("Data classes"),
        choices=DataClass.choices,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "Work that holds any other class is not sent. Names, numbers and addresses are "
            "replaced by placeholders; dates and clinical details are not."
        ),
    )

    class Meta:
        model = DataPolicy
        fields = ["slug", "deployment", "purposes", "classes", "basis"]
        help_texts = {"basis": _("The contract or the decision that allows this.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["deployment"].queryset = Deployment.objects.filter(
            organisation=self.by.organisation_id,
            is_outside=True,
            state__in=[State.IN_REVIEW, State.APPROVED],
        )
        fields["purposes"].choices = purposes_of_models(self.by.organisation_id).items()
