"""How likely some Han characters are as a name, and as words. Likelihoods are logarithms.

Both come from jieba's dictionary: the words from their counts, and the characters of given names
from the people in it, with those that are in fashion today added.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from math import log
from pathlib import Path

from governance.privacy.spelling import listed

LONGEST = 4  # Characters of a word. Longer ones are read as several.
UNHEARD_OF = -17.0
CLINICAL_COUNT = 3000  # That a clinical word is given, since the dictionary is of newspapers.
FAMOUS = 400  # A count above which the "name" 高峰 or 文明 is taken for the word that it is.
FREQUENT = -9.4  # For a word.
NAME_LIKE = -7.6  # For a character of a given name.


@dataclass(frozen=True, slots=True)
class Model:
    words: dict[str, float]
    given: dict[str, float]


@cache
def surnames() -> dict[str, float]:
    """The common ones are listed by rank, and fall off somewhat faster than Zipf's law has it."""
    lists = listed("chinese")
    ranked = enumerate(lists["common surnames"])
    common = {name: log(0.4 / (rank + 4)) - rank / 170 for rank, name in ranked}
    rare = dict.fromkeys("".join(lists["rare surnames"]), log(4e-5))
    return rare | dict.fromkeys(lists["double surnames"], log(3e-4)) | common


@cache
def model() -> Model:
    file = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    counts, people = {}, []
    with file.open(encoding="utf-8") as lines:
        for word, count, tag in map(str.split, lines):
            if len(word) <= LONGEST:
                counts[word] = int(count)
                if tag.startswith("nr") and word[0] in surnames() and 1 < len(word) < 4:
                    people.append(word)
                elif word in surnames() and word not in listed("chinese")["grammar"]:
                    counts[word] = int(count) // 5 + 1  # Much of its count is of names.
    given, total = _given(people), sum(counts.values())
    for name in people:
        is_like = all(given.get(character, UNHEARD_OF) > NAME_LIKE for character in name[1:])
        if is_like and (counts[name] < FAMOUS or len(name) > 2 or name[0] in "王李张刘陈杨赵"):
            del counts[name]
    for word in (*listed("chinese")["clinical"], *"".join(listed("chinese")["clinical alone"])):
        counts[word] = max(counts.get(word, 0), CLINICAL_COUNT * (5 if len(word) == 1 else 1))
    likelihood = cache(lambda count: log(count / total))
    return Model({word: likelihood(count) for word, count in counts.items()}, given)


def _given(people: list[str]) -> dict[str, float]:
    lists = listed("chinese")
    common = set(lists["common surnames"][:60]) - set("高金白方石黄马林余")
    seen = Counter(each for name in people if name[0] in common for each in name[1:])
    today, total = set("".join(lists["given"])), seen.total()
    shares = {c: seen[c] / total / (2 if c in today else 4) for c in {*seen, *today}}
    shares |= {c: shares[c] + 0.6 / len(today) for c in today}
    never = set("".join(lists["never given"]))
    return {c: log(share) for c, share in shares.items() if c not in never}


def split(name: str) -> tuple[str, str]:
    """The surname and the given name."""
    length = 2 if name[2:] and name[:2] in surnames() else 1
    return name[:length], name[length:]


def is_frequent(word: str) -> bool:
    return model().words.get(word, UNHEARD_OF) > FREQUENT


def is_new(word: str) -> bool:
    return word not in model().words


def likeliest(text: str, words: dict[str, float]) -> tuple[list[float], list[float]]:
    """For each place in a text, the likelihood as words of all before it, and of all after it."""
    size = len(text)
    before, after, edges = [0.0] + [-1e9] * size, [-1e9] * size + [0.0], []
    for start in range(size):
        for end in range(start + 1, min(start + LONGEST, size) + 1):
            if weight := words.get(text[start:end], UNHEARD_OF if end == start + 1 else 0):
                edges.append((start, end, weight))
                before[end] = max(before[end], before[start] + weight)
    for start, end, weight in reversed(edges):
        after[start] = max(after[start], after[end] + weight)
    return before, after
