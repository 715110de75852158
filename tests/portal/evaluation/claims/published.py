"""Tiny sets of our own, in the layouts of the public ones."""

import csv
import io
import json

EVIDENCE = "Aspirin 100 mg daily was started, and potassium was 3.1 mmol/L."
HEALTHVER = [
    ["id", "evidence", "claim", "label"],
    ["1", EVIDENCE, "Potassium was 3.1 mmol/L.", "Supports"],
    ["2", EVIDENCE, "Potassium was 100 mmol/L.", "Refutes"],
    ["3", EVIDENCE, "The patient has 肺炎.", "Neutral"],
]
MEDEC = [
    ["Text ID", "Error Flag", "Error Sentence", "Corrected Sentence", "Corrected Text"],
    ["a", "1", "He takes warfarin.", "He takes aspirin.", "He has a cough. He takes\naspirin."],
    ["b", "0", "NA", "NA", "NA"],
]
DIALOGUE = "Doctor: What is wrong?\nPatient: I have a cough. I have a fever. I take aspirin."
REFERENCE = "I have a cough. I have a fever."
SUMMARIES = [
    ["ID", "Dialogue", "Reference Summary", "Automatic Summary"],
    ["0", DIALOGUE, REFERENCE, REFERENCE],
    ["0", DIALOGUE, REFERENCE, "I have a cough. I have jaundice."],
    ["0", DIALOGUE, REFERENCE, "The patient has pneumonia."],
]
SCORES = [
    ["FactualPrecision", "HallucinationRate", "OmissionRate"],
    ["1", "0", "0"],
    ["0.5", "0.5", "0.5"],
    ["0", "1", "-1"],
]
TRIALS = [
    {"Clinical Trial ID": "NCT1", "Results": ["Outcome:", "  Nausea 4/20"], "Eligibility": []},
    {"Clinical Trial ID": "NCT2", "Results": ["Rash 1/9"]},
]
STATEMENT = {
    "Section_id": "Results",
    "Primary_id": "NCT1",
    "Secondary_id": "NCT2",
    "Statement": "Only the primary trial reports nausea.",
    "Label": "Entailment",
}


def write_table(path, rows, *, encoding="utf-8", above="", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return write(path, above + text.getvalue(), encoding)


def write_lines(path, records):
    return write(path, "".join(f"{json.dumps(record)}\n" for record in records))


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path.parent


def write_summaries(folder, scores=SCORES):
    write_table(folder / "Automatic-Summaries.csv", SUMMARIES)
    return write_table(folder / "Manual-Scores.csv", scores)
