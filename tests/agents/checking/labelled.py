"""Model-labelled pairs. The rules have learned from them, so they are only regression data."""

from dataclasses import dataclass
from pathlib import Path

from agents.checking.checker import Verdict, check

HERE = Path(__file__).parent
FILES = [
    *sorted((HERE / "pairs").glob("*.txt")),
    *(HERE / f"{name}.txt" for name in ("qualified", "slipped", "examined")),
]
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
