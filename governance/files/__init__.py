"""Stored files, behind Django's `default_storage`: in a folder, or in an S3 bucket.

In both, a file appears whole or not at all, replaces one of its name, and fails with `OSError`.
"""
