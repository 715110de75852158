"""A synthetic chart that someone has written, in the format of the demo's patients."""

from datetime import datetime, tzinfo
from itertools import accumulate
from typing import Any

import orjson
import yaml
from django.utils.translation import gettext as _
from pydantic import ValidationError

from knowledge.facts import Language
from portal.demo.bundles import ZONE, Export
from portal.demo.case import Case as Chart
from portal.demo.days import Days

TODAY = (2026, 3, 16, 12)  # Of every synthetic chart, so that two versions meet the same facts.
LONGEST = 100_000  # Characters.
DEEPEST = 12
NAMES = {"zh": "某某某", "en": "Synthetic Person"}


class BadChart(Exception):
    """Its message says where, and what to write instead."""


def content_of(text: str, *, sex: str, age: int, language: Language) -> str:
    """The whole chart, as a trial keeps it: the text, and who it is about."""
    person = {"number": "CASE", "name": NAMES[language], "sex": sex, "age": age}
    content = orjson.dumps(_sections(text) | person | {"language": language}).decode()
    try:
        if not (chart := Chart.model_validate_json(content)).encounters:
            raise BadChart(_("The chart needs at least one encounter."))
        bundle_of(chart, ZONE)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise BadChart(f"{' / '.join(map(str, first['loc']))}: {first['msg']}.") from None
    except KeyError as name:
        message = _("The chart uses %s, which is no known measure or spelling of a date.")
        raise BadChart(message % name) from None
    except (ValueError, OverflowError, AttributeError) as fault:  # The last: a row that is no text.
        raise BadChart(_("A row of the chart cannot be read: %s") % fault) from None
    return content


def bundle_of(chart: Chart, zone: tzinfo) -> bytes:
    return orjson.dumps(Export(chart, Days(datetime(*TODAY, tzinfo=zone))).bundle())


def _sections(text: str) -> dict[str, Any]:
    if len(text) > LONGEST:
        raise BadChart(_("A chart can hold up to %d characters.") % LONGEST)
    try:
        _refuse_the_unbounded(text)
        sections = yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError as fault:
        mark = getattr(fault, "problem_mark", None)
        message = _("Line %d of the chart cannot be read. Check its indentation and its colons.")
        raise BadChart(message % (mark.line + 1 if mark else 1)) from None
    if not isinstance(sections, dict):
        raise BadChart(_("The chart needs at least one encounter."))
    return sections


def _refuse_the_unbounded(text: str) -> None:
    events = list(yaml.parse(text, yaml.CBaseLoader))
    depths = accumulate(
        isinstance(each, yaml.CollectionStartEvent) - isinstance(each, yaml.CollectionEndEvent)
        for each in events
    )
    if max(depths) > DEEPEST or any(isinstance(each, yaml.AliasEvent) for each in events):
        raise BadChart(_("The chart is nested too deeply, or repeats a part of itself with “*”."))
