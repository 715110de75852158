"""The main pages of every role, under axe-core and at the widths of a monitor and a tablet."""

from governance.accounts.models import Role
from portal.documents.models import Line
from portal.pharmacy.actions import review_prescription
from tests.accessibility import faults_of
from tests.browser import sign_in_at_once
from tests.people import hire


def test_no_main_page_has_a_serious_fault_or_scrolls_sideways(
    page, site, skills, chart, hospital, doctor, nurse, it, reviewer, compliance
):
    found = []

    def look(address=None):
        if address:
            assert page.goto(address).ok, address
        page.wait_for_load_state()
        found.extend(f"{page.url}: {fault}" for fault in faults_of(page))

    look("/login/")
    sign_in_at_once(page, site, doctor)
    look(f"/patients/{chart.patient.id}/")
    page.locator("#fitting").get_by_role("button", name="Discharge record").click()
    page.locator("[data-finished] #adopt-all").click()
    look()
    page.get_by_role("button", name="Save and go to signing").click()
    page.locator("#sign").wait_for()
    look()

    chart.correct("stay", status="in-progress", period={"start": "2026-03-01"})  # For the board.
    order = review_prescription(["华法林 3mg po qd"], patient_id=chart.patient.id, by=doctor)
    for person, addresses in {
        doctor: ["/"],
        nurse: ["/board/", "/worklist/?view=team"],
        hire(hospital, "pharmacist", Role.PHARMACIST): ["/", f"/prescriptions/{order.id}/"],
        it: ["/"],
        reviewer: ["/"],
        compliance: ["/", f"/compliance/sentences/{Line.objects.first().id}/"],
    }.items():
        sign_in_at_once(page, site, person)
        for address in addresses:
            look(address)
            assert "/login/" not in page.url
    assert not found, "\n".join(found)

    page.set_content("<button></button><pre>" + "wide " * 30)
    wide, *others = faults_of(page)
    assert wide.startswith("At 820 px")
    assert any("button-name" in fault for fault in others)
