"""Times that no template formats, as in the admin, read like the rest: 2026-03-16 08:30."""
