from agents.teams.compute.medicines import current_medicines
from agents.teams.prose import Pen
from tests.agents.teams.reading.flowsheet.wards import at, stay


def order(name, status="active"):
    return {"medicine": name, "category": "order", "status": status, "at": at("7 08:00")}


def test_an_inpatient_is_on_what_the_ward_has_running():
    chart = stay(order("Spironolactone"), order("Apixaban", "stopped"))
    [said] = current_medicines.__wrapped__(chart, Pen("en"))
    assert said.text == "Spironolactone (ward order)."
