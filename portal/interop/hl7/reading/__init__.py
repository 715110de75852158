"""What a message says, by segment. Field numbers are those of HL7 v2.3 to v2.8. No database."""
