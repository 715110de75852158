"""What a team would write first: parse each resource with fhir.resources, save it with the ORM."""
