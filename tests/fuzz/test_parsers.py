"""Whatever it is given, a parser succeeds or raises its own error, and soon."""

import io
from functools import partial
from random import Random

import pydantic
import pytest
import zstandard
from django.core.management import CommandError

from agents.checking.checker import check
from agents.checking.general.judging import check_general
from agents.teams.reading.critical import rules as critical
from governance.gateway.speech import audio
from governance.privacy.masking import mask
from knowledge.drugs.names.index import Names
from knowledge.drugs.names.lists import gathering
from knowledge.drugs.names.reading import read_order
from knowledge.formats import reading, values
from knowledge.formats.sheets.rows import sheets_in
from knowledge.formats.splitting import pieces_of
from knowledge.meshes import measuring
from knowledge.preconditions.definitions import Definition
from knowledge.preconditions.faults import faults_of
from knowledge.preconditions.writing import body_in
from knowledge.relations.statements.reading import statements_in
from knowledge.tcm import patterns
from knowledge.text.allergies.notes import allergy_statements
from knowledge.triage.complaints import red_flags
from portal.backup.reading import checked
from portal.chart import entries
from portal.chart.actions import import_charts
from portal.chart.tables.dates import moment_in
from portal.chart.times import end_of, moment_of
from portal.interop.hl7.framing import Frames, framed
from portal.interop.hl7.receiving import receive
from tests.fuzz import seeds
from tests.fuzz.running import SECONDS, Trials
from tests.fuzz.spoiling import edits, spoiled
from tests.knowledge.formulary import samples as formulary
from tests.knowledge.text.extraction.reading import extracts
from tests.portal.chart.fhir.reader import SHANGHAI
from tests.portal.interop.hl7.conftest import link  # noqa: F401
from tests.routes.walking import undone


@pytest.fixture
def fuzz(request, tmp_path):
    def fuzz(parse, originals, *refusals, text=False):
        trials = Trials(request.node.name)
        originals = [each.encode() if isinstance(each, str) else each for each in originals]
        # The seed itself must pass. And its tables load once, not on an input's time.
        parse(originals[0].decode() if text else originals[0])

        def attempt(drawn):
            chance = Random(drawn[1])
            for _ in range(10 if SECONDS else 1):
                sent = spoiled(chance.choice(originals), drawn[0], chance)
                with trials.trying(sent, refusals):
                    parse(sent.decode() if text else sent)

        trials.run([(edits, attempt)], examples=5 if SECONDS else 3)
        trials.conclude(tmp_path)

    return fuzz


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        (path := tmp_path / name).write_bytes(content)
        return path

    return saved


@pytest.mark.parametrize(
    ("name", "originals"), [("a.json", seeds.bundles), ("a.csv", lambda: seeds.TABLES)]
)
def test_imports(fuzz, saved, care_team, name, originals):
    def imported(content):
        with undone():
            import_charts([saved(name, content)], by=care_team.organisation, care_team=care_team)

    fuzz(imported, originals())


def test_hl7(fuzz, link, caplog):  # noqa: F811
    def received(content):
        with undone():
            caplog.clear()
            receive(link, content)
        for record in caplog.records:  # The listener outlives a fault, and logs it.
            if record.exc_info:
                raise record.exc_info[1]

    fuzz(received, seeds.messages())


def test_mllp(fuzz):
    def split(content):
        whole, frames = list(Frames(500).feed(content)), Frames(500)
        parts = (content[at : at + 7] for at in range(0, len(content), 7))
        assert [frame for part in parts for frame in frames.feed(part)] == whole

    fuzz(split, [framed(each.encode()) * 2 for each in seeds.messages()])


def test_dates(fuzz):
    def read(text):
        for moment in (moment_of(text, SHANGHAI), moment_in(text, "", "dmy", SHANGHAI)):
            assert not moment or end_of(moment).timestamp() >= moment.time.timestamp()

    fuzz(read, seeds.TIMES, entries.Unreadable, text=True)


def test_notes(fuzz):
    fuzz(lambda text: (extracts(text), allergy_statements(text)), seeds.notes(), text=True)


@pytest.mark.parametrize("judge", [check, check_general])
def test_the_checker(fuzz, judge):
    fuzz(lambda text: judge(text[:600], [text, text[3:-3]]), seeds.prose(), text=True)


@pytest.mark.parametrize("parse", [red_flags, mask, statements_in])
def test_other_readers_of_prose(fuzz, parse):
    more = seeds.lines("tests/knowledge/triage/*.txt", "tests/knowledge/relations/*/pairs/*.txt")
    fuzz(parse, seeds.prose() + more, text=True)


def test_orders(fuzz):
    fuzz(lambda text: read_order(text, Names.shipped()), seeds.ORDERS, text=True)


def test_drug_rules(fuzz):
    fuzz(lambda data: formulary.read(formulary.file(data)), seeds.files("static/drug-rules/*"))


def test_drug_names(fuzz):
    def read(content):
        for sheet, rows in sheets_in("a.csv", content).by_name.items():
            if table := gathering.table_in(sheet, rows):
                gathering.Gathering(Names.shipped()).read(table)

    fuzz(read, seeds.files("static/drug-names/*"), values.Unreadable)


def test_critical_lists(fuzz):
    rules = critical.lines_of(critical.defaults()).values()
    fuzz(critical.rule_of, rules, critical.Unreadable, text=True)


def test_patterns(fuzz):
    criteria = patterns.lines_of(patterns.starter()).values()
    fuzz(patterns.pattern_of, criteria, patterns.Unreadable, text=True)


def test_plan_definitions(fuzz):
    def read(text):
        faults_of(Definition.model_validate(body_in(text)), ())

    written = seeds.files("portal/plans/shipped/*.yaml")
    written += [Definition(**body_in(each.decode())).model_dump_json() for each in written]
    fuzz(read, written, values.Unreadable, pydantic.ValidationError, text=True)


def test_stl(fuzz):
    fuzz(partial(measuring.measured, structure="pelvis"), seeds.meshes(), measuring.Unreadable)


@pytest.mark.parametrize("name", seeds.DOSING)
def test_library_formats(fuzz, saved, name):
    def read(content):
        list(pieces_of(reading.read(name, saved(name, content), lambda _share: None)))

    fuzz(read, seeds.document(name), values.Unreadable)


def test_pdf(fuzz, saved):
    def read(content):
        list(pieces_of(reading.read("a.pdf", saved("a.pdf", content), lambda _share: None)))

    fuzz(read, seeds.pdfs(), values.Unreadable)


def test_recordings(fuzz):
    def hear(content):
        return audio.decoded(content, rate=audio.HEARING_RATE, most_seconds=60).may_be_speech

    fuzz(hear, seeds.recordings(), audio.Unreadable, audio.Overlong)


@pytest.mark.parametrize("is_packed", [True, False], ids=["zstandard", "tar"])
def test_backups(fuzz, saved, is_packed):
    def read(content):
        with checked(saved("backup", content if is_packed else zstandard.compress(content)), None):
            pass

    unpack = zstandard.ZstdDecompressor().stream_reader
    wholes = [each if is_packed else unpack(io.BytesIO(each)).read() for each in seeds.backups()]
    fuzz(read, wholes, CommandError)
