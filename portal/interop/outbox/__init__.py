"""What leaves for the hospital's systems: documents, decisions, announcements and the trail.

A letter is written in the transaction of its act and only names it. A worker words it as it sends.
"""
