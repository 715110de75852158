import orjson
from django.utils import timezone

from agents.catalog.queries import lineup_of_assistant
from agents.runs.actions import request_run
from agents.runs.queries import skill_of
from governance.subjects.models import Patient
from portal.chart.actions import import_charts
from portal.demo.bundles import ZONE, bundles
from portal.demo.case import Case as Chart
from portal.feedback.examples.cases import case
from portal.feedback.examples.deidentifying import Veil, Words
from portal.feedback.models import Sample
from portal.trials.charts import bundle_of, content_of
from tests.ward import finished, texts_of


def test_a_case_gives_the_draft_that_its_chart_gave(
    transactional_db, skills, care_team, doctor, tmp_path
):
    def drafted(bundle):
        before = list(Patient.objects.values_list("id", flat=True))
        (file := tmp_path / "chart.json").write_bytes(bundle)
        assert not import_charts([file], by=doctor.organisation, care_team=care_team).rejected
        lineup, patient = (
            lineup_of_assistant("discharge-record", by=doctor),
            Patient.objects.exclude(id__in=before).get(),
        )
        return finished(request_run(lineup, patient_id=patient.id, by=doctor))

    real = drafted(orjson.dumps(bundles(timezone.now())["stemi"]))
    made = case(Sample(run=real, skill=skill_of(real, None)), {"expected": ["a"]}, Words())
    content = content_of(made["chart"], **{key: made[key] for key in ("sex", "age", "language")})
    again = drafted(bundle_of(Chart.model_validate_json(content), ZONE))
    old, new = texts_of(real), texts_of(again)
    veiled = Veil.over(real, Words(), real.as_of.astimezone(ZONE).date())(old.values())
    assert [field for field in old if veiled[old[field]] != new[field]] == ["stay"]  # Its ward.
    assert real.grant.patient.name not in made["chart"]
