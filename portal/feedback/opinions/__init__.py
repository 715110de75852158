"""Doctors rate a draft, veto it, or disagree with a part of it."""
