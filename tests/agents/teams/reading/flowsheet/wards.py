"""A stay that began on 1 March and is read on the 8th at 10:00. Times are `day hour:minute`."""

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


WEIGHT = seen("Weight", "80 kg", "1 09:00")
