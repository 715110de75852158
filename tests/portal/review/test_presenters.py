import pytest
from django.utils import translation

from agents.runs import dictation
from agents.runs.sentences import citing
from agents.tools import shelf
from governance.sources import Source
from portal.review.presenters import origin


@pytest.mark.parametrize(
    ("kind", "verdict", "words"),
    [
        ("observation", "from_record", "From the record"),
        ("passage", "from_record", "From the library"),
        (dictation.KIND, "from_record", "As dictated"),
        (shelf.KIND, "from_record", "From another system"),
        (shelf.KIND, "unsupported", "Not supported"),
    ],
)
def test_only_the_chart_is_called_the_record(kind, verdict, words):
    with translation.override("en"):
        assert origin(citing([Source(kind=kind, id="1", version=1)], verdict=verdict)) == words
