"""CDS Hooks services: the pharmacy's review and the worklist, as cards in the record system.

Rules alone answer, and nothing that a request brings is written to a chart.
"""
