from agents.answering import Context, Turn
from governance import sources
from tests.agents.answering.conftest import BAN, protocol_of, texts, writes
from tests.scripted_model import deploy, let_out

OLD = "Superseded version “Protocol” (Version 1)"


def test_code_names_each_source_and_an_old_version_never_reads_as_in_force(
    answered, reviewer, doctor, deployment, scripted_model
):
    protocol_of(reviewer, 20, title="Protocol")
    alone = answered("Apixaban dose", "guideline-comparison")
    assert ("one_source" in [gap.code for gap in alone.gaps], scripted_model.requests) == (True, [])
    protocol_of(reviewer, 5, title="Protocol")
    protocol_of(reviewer, 10, slug="rival", title="Rival")
    scripted_model.reply = writes(
        (BAN[0], " 5 mg", "10 mg"),
        *((f"Give apixaban {dose} mg twice daily.", f" {dose} mg") for dose in (5, 10, 20)),
        ("Give apixaban 20 mg twice daily.", " 5 mg", "20 mg"),
    )

    answer = answered("Apixaban dose", "guideline-comparison")

    agreed, *apart = texts(answer.sentences)
    assert agreed.replace("“Rival” and “Protocol”", "“Protocol” and “Rival”") == (
        f"“Protocol” and “Rival” agree: {BAN[0]}"
    )
    assert apart == [
        "“Protocol”: Give apixaban 5 mg twice daily.",
        "“Rival”: Give apixaban 10 mg twice daily.",
        f"{OLD}: Give apixaban 20 mg twice daily.",
    ]
    assert answer.left_out[0].reasons[0]["text"] == "“Protocol” does not say this."
    assert [q.text.startswith("Superseded") for q in answer.quotes] == [False, False, True]
    assert sources.superseded(answer.quotes[-1].sources)
    assert sources.cards(answer.quotes[-1].sources, by=doctor)
    assert [risk.kind for risk in answer.risks] == ["library_conflict_dose"]


def test_earlier_answers_about_a_patient_leave_only_where_notes_may(
    answered, chart, hospital, reviewer, scripted_model
):
    protocol_of(reviewer, 5, title="Protocol")
    protocol_of(reviewer, 10, slug="rival", title="Rival")
    outside = deploy(scripted_model, hospital, reviewer, is_outside=True)
    let_out(outside, reviewer, "guideline-comparison", without=["note"])
    so_far = Context(turns=(Turn("His kidneys?", "Creatinine was 158 μmol/L."),)).dump()

    answer = answered("Apixaban dose", "guideline-comparison", about=chart, context=so_far)
    assert (len(answer.quotes), scripted_model.requests) == (2, [])

    answered("Apixaban dose", "guideline-comparison", about=chart)
    assert scripted_model.requests
