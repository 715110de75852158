"""Documents and decisions as FHIR R4, and their way into a server."""
