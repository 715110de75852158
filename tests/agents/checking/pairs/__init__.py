"""Model-labelled pairs of sources and a claim, in two halves that share no source.

The rules may learn from `working`. `kept_aside` is only ever measured. A case has its `sources`,
then claims under their mark and kind. `uncited` is what makes a wrongly cited claim true.
"""

from dataclasses import dataclass
from pathlib import Path

import yaml

from agents.checking.checker import Verdict, check

FOLDER = Path(__file__).parent
HALVES = ("working", "kept_aside")
LANGUAGES = ("chinese", "english", "across")


@dataclass(frozen=True)
class Pair:
    language: str
    is_faithful: bool
    kind: str
    claim: str
    sources: tuple[str, ...]

    def judge(self):
        """A `disguised` claim is a fact that a model put in an assessment or a plan."""
        return check(self.claim, self.sources, judgement=self.kind == "disguised")

    def is_judged_rightly(self):
        expected = Verdict.SUPPORTED if self.is_faithful else Verdict.UNSUPPORTED
        return self.judge().verdict is expected


def halves():
    return {half: pairs_in(FOLDER / half) for half in HALVES if (FOLDER / half).is_dir()}


def pairs_in(folder):
    return [
        Pair(language, key[0] == "+", key[1:], claim, tuple(case["sources"]))
        for language in LANGUAGES
        for case in yaml.load((folder / f"{language}.yaml").read_bytes(), yaml.CSafeLoader)
        for key, claim in case.items()
        if key[0] in "+-"
    ]
