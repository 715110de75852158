"""A stay that began on 1 March and is read on the 8th at 10:00. Times are `day hour:minute`."""

from agents.teams.reading.inputs.scores import given_for
from knowledge.calculators.knowing import known
from tests.agents.teams.charts import chart_of


def at(time):
    return f"2026-03-0{time}"


def seen(name, value, time="8 09:00", **more):
    field = "quantity" if value[0] in "0123456789<>" and "~" not in value else "text"
    field = "parts" if name == "Blood pressure" else field
    return {"observation": name, "category": "vital", field: value, "at": at(time), **more}


def note(text, time="8 09:00", **more):
    return {"note": "Note", "text": text, "at": at(time), **more}


def done(name, time, **more):
    return {"procedure": name, "at": at(time), **more}


def stay(*written, sex="male", born="1960-01-01", as_of="8 10:00"):
    patient = {"patient": "Test", "category": sex, "at": born}
    encounter = {"encounter": "Stay", "status": "active", "at": at("1 08:00")}
    return chart_of(patient, encounter, *written, as_of=at(as_of))


def found(input, *written):
    """Its value, the two ends of its range, or None where it is unknown."""
    chart = stay(*(note(each) if isinstance(each, str) else each for each in written))
    read = known(input, {input.id: given_for(input, chart)}, chart.as_of)
    if read.doubt or read.terms:
        return None
    ends = [each if isinstance(each, str) else float(each) for each in read.possible]
    return ends[0] if read.is_exact else (ends[0], ends[-1])


WEIGHT = seen("Weight", "80 kg", "1 09:00")
