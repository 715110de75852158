import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.utils.translation import gettext_lazy

CHOICES = [
    ("", "—"),
    (3, 3),
    ('"><b>', "<script>&'"),
    ('<i>"内科"', [("a", gettext_lazy("Doctor")), ("b", "王")]),
]


@pytest.mark.parametrize(
    ("widget", "value"),
    [(forms.Select, None), (forms.Select, 3), (forms.SelectMultiple, ["b", '"><b>'])],
)
def test_a_list_of_choices_is_what_django_would_render(widget, value):
    select = widget({"class": "x", "required": True}, CHOICES)
    ours, stock = select.render("n", value), select.render("n", value, renderer=DjangoTemplates())
    assert ours != stock, "Our template is not in use."
    assert parse_html(ours) == parse_html(stock)
