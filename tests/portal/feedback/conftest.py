import pytest

from governance.accounts.models import Role
from portal.feedback.models import Reason, Sample
from portal.feedback.opinions.actions import object_to
from portal.feedback.quality.actions import Marks, score
from portal.feedback.quality.corrections import Output, written
from tests.people import hire

SECRET = "他儿子王小军说的"


@pytest.fixture(autouse=True)
def _nothing_is_drawn(settings):
    settings.SAMPLE_PERCENT = 0


def quality_reviewer(care_team, name, *roles, **more):
    person = hire(care_team.organisation, name, Role.DOCTOR, Role.REVIEWER, *roles, **more)
    person.groups.add(care_team.group)
    return person


@pytest.fixture
def chief(care_team):
    return quality_reviewer(care_team, "chief")


@pytest.fixture
def deputy(care_team):
    return quality_reviewer(care_team, "deputy")


def disputed(run, by, reason=Reason.WRONG, field="course"):
    about = {"patient_id": run.grant.patient_id, "field": field, "comment": SECRET}
    object_to(run.id, reason, **about, by=by)
    return Sample.objects.get(run=run)


def correct(sample, added, *, by, field="course"):
    """Add a line to a paragraph."""
    text = f"{written(Output(sample).claims[field])}\n{added}"
    return score(sample.id, Marks(accuracy=4, completeness=2, texts={field: text}), by=by)
