import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from portal.interop.outbox.fhir.cabinet import issues_in, token

quick = settings(max_examples=50, derandomize=True, deadline=None)
names = st.sampled_from(["王建国", "Smith", "'smith'", "110101195804020011"])
texts = st.tuples(st.sampled_from(["", "value ", "Provenance.agent[0].where(name="]), names)


@quick
@given(
    st.lists(
        st.dictionaries(st.sampled_from(["code", "expression", "location"]), texts.map("".join))
    )
)
def test_no_word_of_a_refusal_is_kept(spoilt):
    issues = [{"severity": "error", "code": "value", "diagnostics": "Smith"} | e for e in spoilt]
    kept = issues_in(json.dumps({"issue": issues}).encode())
    assert set(kept) <= {"value", "value Provenance.agent[0].where"}
    assert bool(kept) == any("code" not in each for each in spoilt)


@quick
@given(*[st.text("a|,$\\", min_size=1)] * 2)
def test_an_identifier_stays_one_search_value(system, value):
    part = r"((?:[^\\|,$]|\\.)+)"
    found = re.fullmatch(rf"{part}\|{part}", token(system, value))
    assert [re.sub(r"\\(.)", r"\1", each) for each in found.groups()] == [system, value]
