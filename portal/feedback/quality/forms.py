from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.feedback.models import Score
from portal.feedback.models.quality import POINTS
from portal.feedback.opinions.actions import LONGEST_COMMENT
from portal.feedback.quality.actions import Marks
from portal.feedback.quality.corrections import Output, written


def _points(label: Any, help_text: Any) -> forms.TypedChoiceField:
    choices, widget = [(n, n) for n in POINTS], forms.RadioSelect({"class": "points"})
    return forms.TypedChoiceField(
        label=label, help_text=help_text, choices=choices, coerce=int, widget=widget
    )


class ScoreForm(forms.Form):
    accuracy = _points(_("Accuracy"), _("1: mostly wrong. 5: everything agrees with the record."))
    completeness = _points(
        _("Completeness"), _("1: the main points are missing. 5: nothing that matters is missing.")
    )
    is_harmful = forms.BooleanField(label=_("Could harm the patient"), required=False)
    comment = forms.CharField(
        label=_("Comment"),
        required=False,
        max_length=LONGEST_COMMENT,
        widget=forms.Textarea({"rows": 2}),
    )
    seen_at = forms.DateTimeField(widget=forms.HiddenInput)

    def __init__(self, data: Any, output: Output, last: Score | None) -> None:
        """It starts from the score that stands."""
        initial = {name: getattr(last, name, None) for name in self.base_fields}
        super().__init__(data, initial=initial | {"seen_at": timezone.now().isoformat()})
        self.output, self.own = output, [self[name] for name in self.fields]
        corrections = last.corrections if last else {}
        for paragraph in output.paragraphs:
            name = paragraph.field.name
            text = corrections.get(name, written(output.claims[name]))
            widget = forms.Textarea(
                {"rows": min(text.count("\n") + 3, 16), "class": "form-control"}
            )
            self.fields[f"text-{name}"] = forms.CharField(
                label=paragraph.title, initial=text, required=False, widget=widget
            )
        self.paragraphs = [
            (p, self[f"text-{p.field.name}"], p.field.name in corrections)
            for p in output.paragraphs
        ]

    def marks(self) -> Marks:
        sent = [name for name in self.output.claims if f"text-{name}" in self.data]
        return Marks(
            texts={name: self.cleaned_data[f"text-{name}"] for name in sent},
            **{name: self.cleaned_data[name] for name in self.base_fields},
        )
