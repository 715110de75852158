"""A line of a list or a table is a source too, and its id is no UUID."""

import pytest

from governance import sources
from governance.sources import Source
from portal.review.templatetags.review import source_url
from portal.watch.lists import rules_in_force

pytestmark = pytest.mark.django_db


def test_a_critical_limit_that_a_sentence_cites_can_be_opened(client, doctor):
    client.force_login(doctor)
    rule = rules_in_force(doctor.organisation_id)[0]
    assert rule.name in client.get(source_url(rule.source)).text


def test_no_shelf_is_upset_by_an_id_that_is_not_its_own(doctor):
    odd = ("default:1", "a/b", "0" * 32 + " A18.0†", "\0")
    asked = [Source(kind, id_, 1) for kind in sources._shelves for id_ in odd]
    assert sources.cards(asked, by=doctor) == {}
