from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

register = template.Library()

Choice = Mapping[str, Any]


@register.filter
def options(groups: Iterable[tuple[str | None, Iterable[Choice], int]]) -> SafeString:
    """Django renders two templates for each, which is slow for a hospital's whole staff."""
    return SafeString("".join(_group(name, choices) for name, choices, _index in groups))


def _group(name: str | None, choices: Iterable[Choice]) -> str:
    inside = "".join(map(_option, choices))
    return f'<optgroup label="{conditional_escape(name)}">{inside}</optgroup>' if name else inside


def _option(choice: Choice) -> str:
    value, label = escape(str(choice["value"])), conditional_escape(choice["label"])
    attributes = flatatt(choice["attrs"]) if choice["attrs"] else ""
    return f'\n  <option value="{value}"{attributes}>{label}</option>'
