"""Fuzzing: a few seeded cases, or with COUNTERSIGN_FUZZ_SECONDS that long for each target."""
