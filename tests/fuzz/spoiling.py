"""Small changes to a real input. Hypothesis draws the changes, and chance places them."""

import io
import json
import re
import zipfile
from contextlib import suppress

from hypothesis import strategies as st

NUMBERS = """
    0 -1 00 0.0 .5 1. 1/0 0/0 1e999 1e-999 1e9999999999 NaN Infinity ² ① ٣ １２ ½ Ⅻ
    零 十十 万亿 两半 点 32768 2147483648 9223372036854775808 1,2.3 10^999 5-3
"""
LONG_NUMBERS = ["9" * 12, "9" * 40, "9" * 400, "9" * 5000, f"0.{'0' * 400}1"]
TIMES = """
    0001-01-01 9999-12-31 0000-00-00 2026-02-30 24:00 23:59:60 99991231235959 00010101
    0001-01-01T00:00:00+14:00 9999-12-31T23:59:59-12:00 2026-03-01T10:00:00+99:99
    9999 0001 二〇二六年十三月 9999年前 q0h 每0天 0次/日
"""
MARKS = "\0\ud800\ufeff\u2028\u0301\r\n\t \x0b\x1cİßſﬃ㎎😀|^~\\&\"'<>()[]{}%*#=,;:/-（，。、"
AWKWARD = [*NUMBERS.split(), *LONG_NUMBERS, *TIMES.split(), *MARKS]
AWKWARD += ["", "a\0b", "a\ud800", "%s", "{0}", "长" * 3000]
SHAPES = [None, True, 0, -1, 1.5, 1e308, 10**30, [], {}, [None], [[]], [{}], {"a": {}}, ["a"]]
LONG = 20_000  # Characters: enough for quadratic work to take seconds.
WORD = re.compile(r"\d+(?:[-.:T]\d+)*|[A-Za-z]+|.", re.S)

pieces = st.sampled_from(AWKWARD) | st.text(max_size=4)
values = pieces | st.sampled_from(SHAPES)
WAYS = ["number", "number", "number", "word", "word", "insert", "cut", "borrow", "borrow", "end"]
changes = st.lists(st.tuples(st.sampled_from(WAYS), values), min_size=1, max_size=3)
edits = st.tuples(changes, st.integers(0, 2**64))  # With the seed that places them.


def spoiled(content, changes, chance):
    if content.startswith(b"PK"):
        return _spoiled_archive(content, changes, chance)
    with suppress(ValueError):
        if isinstance(tree := json.loads(content), dict | list) and chance.random() < 0.9:
            return json.dumps(spoiled_tree(tree, changes, chance)).encode()
    try:
        return spoiled_text(content.decode(), changes, chance).encode(errors="ignore")
    except UnicodeError:
        return _spoiled_bytes(content, changes, chance)


def spoiled_text(text, changes, chance):
    words = WORD.findall(text) or [""]
    for way, value in changes:
        numbers = [at for at, word in enumerate(words) if word[:1].isdigit()]
        at = chance.choice(numbers) if numbers and way == "number" else chance.randrange(len(words))
        other = chance.randrange(len(words))
        borrowed = "".join(words[other : other + chance.randint(1, 8)])
        words[at] = {"insert": f"{value}{words[at]}", "cut": "", "borrow": borrowed}.get(
            way, str(value)
        )
        if way == "end":
            del words[at + 1 :]
    if chance.random() < 0.02:
        at = chance.randrange(len(words))
        unit = chance.choice(["".join(words[at : at + chance.randint(1, 4)]), " "]) or "1"
        words[at] += unit * (LONG // len(unit))
    return "".join(words)


def spoiled_tree(tree, changes, chance):
    tree = json.loads(json.dumps(tree))
    for way, value in changes:
        if not (places := list(_places(tree))):
            break
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        if way == "cut":
            del holder[key]
        elif way == "borrow":
            holder[key] = json.loads(json.dumps(other[other_key]))
        elif isinstance(holder[key], str) and way in ("insert", "word"):
            holder[key] = spoiled_text(holder[key], [(chance.choice(WAYS), value)], chance)
        else:
            holder[key] = json.loads(json.dumps(value))
    return tree


def _places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from _places(value)


def _spoiled_bytes(content, changes, chance):
    spoilt = bytearray(content)
    for way, _value in changes:
        at = chance.randrange(len(spoilt) + 1)
        new = chance.choice([b"\0" * 4, b"\xff" * 4, b"\xff\xff\x7f\x7f", chance.randbytes(1)])
        spoilt[at : None if way == "end" else at + len(new)] = new
    return bytes(spoilt)


def _spoiled_archive(content, changes, chance):
    """Inside one member, as a checksum would refuse nearly any change to the whole."""
    if chance.random() < 0.1:
        return _spoiled_bytes(content, changes, chance)
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        read = [name for name in old.namelist() if re.search("document|sheet|book|String", name)]
        chosen = chance.choice(read)
        for name in old.namelist():
            member = old.read(name)
            new.writestr(name, _spoiled_xml(member, changes, chance) if name == chosen else member)
    return file.getvalue()


def _spoiled_xml(content, changes, chance):
    """Values and text only, so that it stays well formed."""
    parts = re.split(r'((?<==")(?!http)[^"]*(?=")|(?<=>)[^<]+)', content.decode())
    for _way, value in changes:
        parts[chance.randrange(1, len(parts), 2)] = str(value)
    return "".join(parts).encode(errors="ignore")
