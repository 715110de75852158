"""From resources, however they were fetched, to the charts and the roster."""
