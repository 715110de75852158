"""Why an assistant could not do its job as it is defined. Each message says what to do."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from agents.catalog import words
from agents.catalog.functions import functions
from agents.catalog.limits import contradictions_in
from agents.catalog.words import Tools
from agents.runs.methods import METHODS
from agents.teams.definition import FUNCTIONS, Assistant, Field, Read
from agents.teams.reading.tested import known_tests
from governance.accounts.languages import active_language
from governance.gateway.tiers import OF_WRITERS
from knowledge.facts import Kind, Text

MOST_SENTENCES = 50
LONGEST_NAME = 64  # Of a field.


def faults_of(assistant: Assistant, tools: Tools) -> list[str]:
    faults = [
        *_of_its_words(assistant),
        *(fault for read in assistant.scope for fault in _of_read(read, assistant, tools)),
        *_of_order(assistant, tools),
        *_of_functions(assistant, tools),
        *_of_fields(assistant),
        *contradictions_in(assistant.settings),
    ]
    return list(dict.fromkeys(faults))


def _of_its_words(assistant: Assistant) -> Iterator[str]:
    if not _is_in_both(assistant.title):
        yield _("Give the assistant a name in both languages.")
    if not _is_in_both(assistant.purpose):
        yield _("Say what it is for in both languages.")
    if not _is_in_both(assistant.instructions):
        yield _("Write its instructions in both languages.")
    if assistant.tier not in dict(OF_WRITERS):
        yield _("There is no tier of model named “%s”. Choose another.") % assistant.tier
    if assistant.method not in METHODS:
        yield _("There is no way of working named “%s”.") % assistant.method


def _of_read(read: Read, assistant: Assistant, tools: Tools) -> Iterator[str]:
    title = words.tool_title(read.tool, tools)
    if not (tool := tools.get(read.tool)):
        yield _("No approved tool is named “%s”. Have it approved, or remove that read.") % title
        return
    if tool.needs_patient and not (assistant.needs_patient or assistant.may_have_patient):
        yield _("“%s” reads about a patient. Remove it, or tick “Works on a patient”.") % title
    if Kind.ALLERGY in tool.kinds and read.days is not None:
        yield _("An old allergy still counts. Clear the days of “%s”.") % title
    for test in (test for test in read.tests if test not in known_tests()):
        yield _("There is no test with the id “%s”. Correct it, or remove it.") % test
    if not set(read.categories) <= set(words.categories_of(tool)):
        yield _("“%s” is narrowed to something that it never returns. Choose again.") % title


def _of_order(assistant: Assistant, tools: Tools) -> Iterator[str]:
    takes = (tools[r.tool].takes for r in assistant.scope if r.tool in tools and not r.passages)
    if next((each for each in takes if each in ("question", "passages")), None) == "passages":
        yield _("Put a search before a read of passages, or give their ids.")


def _of_functions(assistant: Assistant, tools: Tools) -> Iterator[str]:
    for name in [*(name for f in assistant.fields for name in f.compute), *assistant.compute]:
        if name not in FUNCTIONS:
            yield _("There is no function named “%s”. Choose another.") % name
        elif (function := functions().get(name)) and (
            unmet := function.lacks(assistant.scope, tools)
        ):
            yield _("“%(function)s” needs a read of: %(needs)s. Add that, or choose another.") % {
                "function": words.function_title(name),
                "needs": words.needs_in_words(unmet, tools, is_any=function.needs_any),
            }


def _of_fields(assistant: Assistant) -> Iterator[str]:
    names = [field.name for field in assistant.fields]
    if not names:
        yield _("Add at least one output field.")
    if len(set(names)) < len(names) or not all(map(is_a_name, names)):
        yield _("Give each output field a one-word name of its own.")
    for number, field in enumerate(assistant.fields, 1):
        title = field.title[active_language()] or field.title.zh or field.title.en or number
        yield from (fault % title for fault in _of_field(field, assistant.in_team))


def _of_field(field: Field, in_team: bool) -> Iterator[str]:
    """A model only retells a field's own sentences, or else judges those of the whole draft."""
    if not _is_in_both(field.title):
        yield _("Give the field “%s” a title in both languages.")
    if field.task and not _is_in_both(field.task):
        yield _("Write the model's task for “%s” in both languages, or in neither.")
    if not (in_team or _writes(field.compute) or field.slot or (field.task and field.judgement)):
        yield _("Nothing fills the field “%s”. Choose a function for it, or remove it.")
    if not 1 <= field.max_sentences <= MOST_SENTENCES:
        yield _("Let the model write from 1 to 50 sentences in “%s”.")


def stands_alone(assistant: Assistant) -> bool:
    """Otherwise it only gives opinions, on what earlier stages of a team have written."""
    own = (assistant.compute, *(field.compute for field in assistant.fields))
    return assistant.in_team or any(map(_writes, own))  # With `in_team`, it brings them along.


def is_a_name(name: str) -> bool:
    return name.isidentifier() and len(name) <= LONGEST_NAME


def _writes(names: tuple[str, ...]) -> bool:
    return any(name not in functions() or not functions()[name].alerts for name in names)


def _is_in_both(text: Text) -> bool:
    return bool(text.zh.strip() and text.en.strip())
