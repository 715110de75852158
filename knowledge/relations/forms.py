from typing import Any

from django import forms
from django.db.models import Q
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from governance.accounts.models import User
from knowledge.library.models import Document, Passage
from knowledge.relations.models import LIVE, Aspect, Bearing
from knowledge.relations.suggesting import KINDS, Draft
from knowledge.terms.table import named_in

MOST_OFFERED = 100


class ChoosingForm(forms.Form):
    """Which documents: the first step, and sent in the address."""

    def __init__(self, *args: Any, by: User, sought: str = "", **kwargs: Any) -> None:
        """It offers the newest whose titles have any word that is `sought`, and takes any."""
        super().__init__(*args, **kwargs)
        ours = Document.objects.filter(organisation=by.organisation_id, state__in=LIVE)
        titled = (Q(title__icontains=word) for word in sought.replace("\0", "")[:200].split())
        newest = ours.filter(Q(*titled, _connector=Q.OR)).only("title", "number")
        offered = list(newest.order_by("-created_at")[: MOST_OFFERED + 1])
        self.has_more = len(offered) > MOST_OFFERED
        listed = sorted(offered[:MOST_OFFERED], key=lambda each: (each.title, -each.number))
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = ours
                field.widget.choices = [("", ""), *((each.pk, str(each)) for each in listed)]


class DocumentForm(ChoosingForm):
    document = forms.ModelChoiceField[Document](None, label=_("Document"))


class PairForm(DocumentForm):
    bearing = forms.ChoiceField(label=_("Link"), choices=Bearing)
    other = forms.ModelChoiceField[Document](None, label=_("Other document"))


class PassageField(forms.ModelChoiceField[Passage]):
    def label_from_instance(self, obj: Passage) -> str:
        words = " · ".join([*obj.headings[-1:], " ".join(obj.text[:100].split())])
        return f"{obj.number + 1}. {Truncator(words).chars(100)}"


class AnchorsForm(forms.Form):
    passage = PassageField(None, empty_label=None)
    other_passage = PassageField(None, empty_label=None)
    note = forms.CharField(
        label=pgettext_lazy("link", "Note"),
        max_length=300,
        required=False,
        help_text=_("Readers see this with a conflict. Say what differs, without taking a side."),
    )

    def __init__(self, *args: Any, document: Document, other: Document, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, end in (("passage", document), ("other_passage", other)):
            field: Any = self.fields[name]
            field.queryset, field.label = end.passages.all(), _("Passage of “%s”") % end


class ConceptField(forms.CharField):
    """Takes any name that the table of terms has, and gives the concept's id."""

    def clean(self, value: Any) -> str:
        name: str = super().clean(value)
        found = [(c, end - start) for c, (start, end) in named_in(name) if c.kind in KINDS]
        if name and (len(found) != 1 or found[0][1] < len(name)):
            message = _("“%s” is not the name of one drug, disease, test or herb that is known.")
            raise forms.ValidationError(message % name)
        return found[0][0].id if name else ""


class OwnLinkForm(forms.Form):
    number = forms.IntegerField(label=_("Passage number"), min_value=1)
    concept = ConceptField(label=_("Concept"), max_length=100)
    aspect = forms.ChoiceField(label=_("What it says"), choices=[("", ""), *Aspect.choices])
    other = ConceptField(label=_("Interacts with"), max_length=100, required=False)

    def draft(self) -> Draft:
        return Draft(**self.cleaned_data | {"number": self.cleaned_data["number"] - 1})


OwnLinks = forms.formset_factory(OwnLinkForm, extra=5, max_num=50, absolute_max=50)
