"""The audit trail as FHIR AuditEvent."""
