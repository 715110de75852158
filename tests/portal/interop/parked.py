from portal.interop.models import Line


def a_parked_message(hospital, text):
    line = Line.objects.create(organisation=hospital, kind="interop_hl7.gone", slug="his")
    return line.parked.create(key="k", label="ORU^R01", body=text, why=text)
