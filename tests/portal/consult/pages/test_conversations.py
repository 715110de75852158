from uuid import uuid4

from django.utils.timezone import now

from governance.access.actions import entrust
from governance.subjects.models import Patient
from portal.chart.merging import merge
from portal.consult.models import Conversation


def test_an_address_from_before_a_merge_leads_to_the_survivors(
    hospital, care_team, doctor, colleague, bare_stay, client
):
    old, new, other = (
        bare_stay.patient,
        *(Patient.objects.create(id=uuid4(), organisation=hospital, name=n) for n in "甲乙"),
    )
    entrust(care_team, [new.id, other.id], by=hospital)
    conversation = Conversation.objects.create(owner=doctor, patient=old, asked_at=now())
    address = conversation.get_absolute_url()
    merge(old.id, into=new.id, by=hospital)

    client.force_login(doctor)
    arrived = client.get(address, follow=True)
    assert arrived.redirect_chain == [(address.replace(str(old.id), str(new.id)), 302)]
    assert arrived.status_code == 200
    assert client.get(address.replace(str(old.id), str(other.id))).status_code == 404
    client.force_login(colleague)
    assert client.get(address).status_code == 404
