"""The types of resource that are read, in an order in which most references point backward."""

from portal.chart.fhir.reading import READERS

ROSTER = ("Organization", "Location", "Practitioner", "PractitionerRole")
# No chart holds these, but those that it holds cannot be read without them.
COMPANIONS = (*ROSTER, "Medication", "Questionnaire", "Device", "Specimen", "RelatedPerson")
TYPES = (*COMPANIONS, "Patient", "CareTeam", *(name for name in READERS if name != "Patient"))
# Read whole, whatever the source's first day: an old allergy is as true as a new one.
LASTING = (*ROSTER, "CareTeam", "Condition", "AllergyIntolerance", "List")


def every_type() -> list[str]:
    return list(TYPES)
