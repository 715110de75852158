"""Opening a patient from the record system, by a SMART launch or a signed link.

It also holds what the CDS Hooks services share with those: telling whom the record system means,
and taking its word only once.
"""
