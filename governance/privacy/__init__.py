"""De-identification: placeholders in place of whatever names a person, and the way back.

`masking.mask` is the entry. It knows nothing of Django, and loads its word lists on first use.
"""
