"""Fetching what has changed on the server, by search or by bulk export, from where we got to."""
