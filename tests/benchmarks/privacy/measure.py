import re
from time import process_time

import psutil

from governance.privacy.masking import find, mask
from tests.benchmarks.privacy.planting import FURTHER, MAKERS, in_prose, planted, prose
from tests.services import SHARED_DATA

EACH = 500
WORD = re.compile(r"[A-Za-z]+|\d+|[一-鿿]")


def measure(options):
    memory, started = psutil.Process().memory_info().rss, process_time()
    mask("患者王建国 John Smith")
    loading = {
        "seconds": round(process_time() - started, 2),
        "megabytes": (psutil.Process().memory_info().rss - memory) >> 20,
    }
    part = "tuning" if options.tuning else "kept aside"
    return {"loading": loading} | {each: _of(each, part, options) for each in ("zh", "en")}


def _of(language, part, options):
    texts = prose(SHARED_DATA, part, language)
    sets = {kind: planted(part, language, kind, EACH) for kind in MAKERS}
    sets["name, in real prose"] = in_prose(texts, part, language, EACH)
    sets["name, further locales"] = planted(part, language, "name, no cue", EACH, FURTHER)
    missed = {kind: [p.text for p in each if not p.is_removed] for kind, each in sets.items()}
    masked = [text[start:end] for text in texts for start, end, _kind in find(text)]
    whole = "\n".join(texts)
    figures = {
        "recall": {kind: 1 - len(each) / EACH for kind, each in missed.items()},
        "recall of all": 1 - sum(map(len, missed.values())) / EACH / len(missed),
        "words of prose": len(WORD.findall(whole)),
        "of them masked": len(WORD.findall(" ".join(masked))),
        "ms by characters": {size: _time((whole * 20)[:size]) for size in (100, 10_000, 100_000)},
    }
    return figures | ({"missed": missed, "masked": masked} if options.misses else {})


def _time(text):
    started = process_time()
    mask(text)
    return round((process_time() - started) * 1000, 1)
