from agents.teams.compute.nursing.bedside import nursing_records
from agents.teams.prose import Pen
from tests.agents.teams.reading.flowsheet.wards import note, stay

CONFUSED = note("Rigors, and newly confused.", "8 00:30", category="nursing")


def handed_over(*notes):
    return " ".join(each.text for each in nursing_records.__wrapped__(stay(*notes), Pen("en")))


def test_a_later_nursing_note_hides_no_earlier_one():
    said = handed_over(CONFUSED, note("Ate breakfast.", category="nursing"))
    assert "newly confused" in said
    assert "Ate breakfast" in said


def test_nursing_notes_that_do_not_fit_are_counted():
    later = (note(f"Drank {n}0 mL.", f"8 0{n}:00", category="nursing") for n in range(1, 9))
    assert "Not quoted: 1 earlier nursing note" in handed_over(CONFUSED, *later)
