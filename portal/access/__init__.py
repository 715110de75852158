"""The pages on which people are let into charts and roles. The rules are `governance.access`."""
