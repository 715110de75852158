from knowledge.facts import Kind
from portal.chart.actions import import_charts
from tests.portal.chart import resources as r

ID = "3f1b7c1e-0b8e-4d0a-9d55-5f0c6f1a2b3c"


def test_an_error_that_names_no_patient_finds_what_a_table_brought_first(
    send, admitted, charted, tmp_path, hospital
):
    (table := tmp_path / "lab.csv").write_text(
        "病案号,姓名,项目,结果,单位,时间\n100001,王建国,血钾,3.1,mmol/L,2026-03-02 12:00\n"
    )
    import_charts([table], by=hospital)
    send(r.observation(ID))
    assert [fact.source.version for fact in charted(Kind.OBSERVATION)] == [1]
    error = r.observation(ID, status="entered-in-error", subject=None, encounter=None)
    assert not send(error).rejected
    assert not charted(Kind.OBSERVATION)
