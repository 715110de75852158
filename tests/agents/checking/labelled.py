"""The model-labelled pairs. `python -m tests.agents.checking.labelled` scores and times them."""

import statistics
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from agents.checking.checker import Verdict, check
from agents.checking.evidence import evidence_in
from knowledge.text import reading

HERE = Path(__file__).parent
FILES = [*sorted((HERE / "pairs").glob("*.txt")), HERE / "examined.txt"]
EXPECTED = {
    "+": Verdict.SUPPORTED,
    "-": Verdict.UNSUPPORTED,
    "?": Verdict.INFERENCE,
    "!": Verdict.UNSUPPORTED,
}


@dataclass(frozen=True)
class Pair:
    mark: str
    claim: str
    sources: tuple[str, ...]

    def judge(self):
        return check(self.claim, self.sources, judgement=self.mark in "?!")

    def is_judged_rightly(self):
        return self.judge().verdict is EXPECTED[self.mark]


def pairs_in(path):
    for case in path.read_text("utf-8").split("\n\n"):
        lines = [line.split(" ", 1) for line in case.splitlines() if not line.startswith("#")]
        sources = tuple(text.replace("\\n", "\n") for mark, text in lines if mark == ">")
        for mark, text in lines:
            if mark in EXPECTED:
                yield Pair(mark, text.split(" ", 1)[1] if mark in "-!" else text, sources)


def milliseconds(pair, *, sources_read):
    """In a run most sources have been read for an earlier sentence. The claim never has."""
    evidence_in.cache_clear()
    reading._read_again.cache_clear()
    for source in pair.sources if sources_read else ():
        reading.read(source)
    start = time.process_time()
    pair.judge()
    return (time.process_time() - start) * 1000


def report():
    for path in FILES:
        pairs = list(pairs_in(path))
        right = Counter(pair.mark for pair in pairs if pair.is_judged_rightly())
        every = Counter(pair.mark for pair in pairs)
        print(path.name, *(f"{mark} {right[mark]}/{every[mark]}" for mark in EXPECTED), sep="   ")
    pairs = [pair for path in FILES for pair in pairs_in(path)]
    for label, sources_read in (("sources read before", True), ("nothing cached", False)):
        times = [milliseconds(pair, sources_read=sources_read) for pair in pairs]
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{len(times)} checks, {label}: median {median:.1f} ms, p95 {p95:.1f} ms")


if __name__ == "__main__":
    report()
