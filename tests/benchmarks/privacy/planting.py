"""Made-up identifiers in sentences, and real prose that holds almost none."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from faker import Faker

from governance.privacy.masking import find

FRAMES = yaml.safe_load(Path(__file__).with_name("frames.yaml").read_text("utf-8"))
SEEDS = {"tuning": 1, "kept aside": 20_000}
LOCALES = {"en": ["en_US", "en_US", "en_GB"], "zh": ["zh_CN"]}
# Names that the lists know less of, and traditional characters.
FURTHER = {"en": ["en_IN", "en_IE", "es_MX", "de_DE", "en_KE"], "zh": ["zh_TW"]}
SUBJECT = {"en": re.compile(r"\b[Tt]he patient\b"), "zh": re.compile("病人|患者")}


@dataclass(frozen=True)
class Planted:
    before: str
    value: str
    after: str

    @property
    def text(self):
        return self.before + self.value + self.after

    @property
    def is_removed(self):
        """Wholly: one letter or digit left over is a miss."""
        covered = {at for start, end, _ in find(self.text) for at in range(start, end)}
        places = enumerate(self.value, len(self.before))
        return all(at in covered for at, character in places if character.isalnum())


def fakers(locales, seed):
    made = [Faker(locale) for locale in locales]
    for number, each in enumerate(made):
        each.seed_instance(seed + number)
    return made


def name(fake):
    if fake.locales[0].startswith("zh"):
        return fake.last_name() + fake.first_name()
    return f"{fake.first_name()} {fake.last_name()}"


def number(fake):
    shapes = ["########", "??#######", "#########", "?-######", "####-####-####"]
    made = fake.bothify(fake.random_element(shapes)).upper()
    return fake.ssn() if fake.boolean() else made


def address(fake):
    return fake.address().replace("\n", ", ")


MAKERS = {
    "name, cued": name,
    "name, no cue": name,
    "phone": lambda fake: fake.phone_number(),
    "email": lambda fake: fake.free_email(),
    "id": number,
    "address": address,
}


def planted(part, language, kind, count, locales=LOCALES):
    frames, made = FRAMES[part][language][kind], fakers(locales[language], SEEDS[part])
    for turn in range(count):
        before, after = frames[turn % len(frames)].split("{}")
        yield Planted(before, MAKERS[kind](made[turn // len(frames) % len(made)]), after)


def prose(folder, part, language):
    """Every other note or case."""
    if language == "en":
        with (folder / "notes/mts-dialog/MTS-Dialog-TrainingSet.csv").open(
            encoding="utf-8"
        ) as file:
            texts = [row["section_text"] for row in csv.DictReader(file)]
    else:
        lines = (folder / "diagnosis/cmb-clin-zh/cases.jsonl").read_text("utf-8").splitlines()
        cases = map(json.loads, lines)
        texts = [
            "\n".join([c["description"], *(q["answer"] for q in c["QA_pairs"])]) for c in cases
        ]
    return texts[list(SEEDS).index(part) :: 2]


def in_prose(texts, part, language, count):
    """A name in the place of "the patient", in sentences that others wrote."""
    made = fakers(LOCALES[language], SEEDS[part])
    places = [(text, found) for text in texts for found in SUBJECT[language].finditer(text)]
    for turn in range(count):
        text, found = places[turn % len(places)]
        before, after = text[: found.start()][-60:], text[found.end() :][:60]
        yield Planted(before, name(made[turn % len(made)]), after)
