"""Evaluation cases, and the gate that a new skill, team or chat deployment must pass.

An evaluation is a batch of trials: every case, several times, on the new version and on the live
one. The app plugs into `governance.approval.gate`, so every path to approval meets its result.
"""
