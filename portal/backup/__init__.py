"""Backups of the database, the stored files and the keys, and the way back from one."""
