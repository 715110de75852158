"""The hospital's FHIR R4 server: speaking to it, and keeping the charts in step with it."""
