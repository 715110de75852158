import pytest

from agents.runs.actions import try_again
from agents.runs.queries import is_closed_to, run_for
from governance.audit.refusals import Absent
from portal.consult.answers import read_turn
from portal.consult.memory.actions import use_everywhere
from portal.consult.memory.queries import memories_of
from tests.portal.consult.conftest import SAID, SECRET, last_prompt


def test_old_turns_are_summarised_and_a_restricted_passage_goes_with_the_right_to_it(
    say, restricted, doctor, scripted_model
):
    first = say(SECRET)
    note = say("Remember: mind the quokka protocol", after=first).turn.memory
    use_everywhere(note.id, by=doctor)
    later = [say(after=first) for _ in range(4)]
    context = later[-1].turn.run.context
    assert [turn["answer"][: len(SAID)] for turn in context["turns"]] == [SAID] * 3
    assert context["summary"].startswith(f"{SECRET} → The dose of digoxin is 0.125 mg under the q")
    assert "mind the quokka" in last_prompt(scripted_model)

    doctor.groups.clear()
    for options in ({"after": first}, {}):
        assert say(**options).turn.has_answer
        assert "quokka" not in last_prompt(scripted_model)
    assert [each.is_withheld for each in memories_of(doctor)] == [True]
    for turn in (first.turn, later[-1].turn):  # The last was only told of it, and may retell it.
        withheld = read_turn(turn.id, by=doctor)
        assert (withheld.is_withheld, withheld.candidate) == (True, None)
        with pytest.raises(Absent):
            run_for(turn.run_id, by=doctor)


def test_another_attempt_that_is_told_of_a_restricted_passage_is_closed_too(
    say, restricted, doctor
):
    told = say(after=say(SECRET)).turn.run
    again = try_again(told.id, by=doctor)
    assert "quokka" in str(again.context)
    doctor.groups.clear()
    with pytest.raises(Absent):
        run_for(again.id, by=doctor)
    again.grant.tools = []  # As of an assistant that reads no library itself.
    assert is_closed_to(doctor, again)
