"""Read-only views in a vendor's database, polled and read as tables are."""
