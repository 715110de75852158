"""Whether the checker ranks machine summaries as people did, for what they invent and leave out."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from django.utils.translation import gettext as _

from governance.gateway.models import Deployment
from portal.evaluation.claims.baselines import NAMES, baselines_for, sentences_of
from portal.evaluation.claims.sets import Summary
from portal.evaluation.claims.suite import is_supported
from portal.evaluation.drafting.measures import spearman
from portal.launcher.progress import progress_bar

Scorer = Callable[[str, tuple[str, ...]], float]  # Of a sentence and its sources.

FAULTS = ("hallucination", "omission")


def agreement_on(summaries: Sequence[Summary], model: Deployment | None) -> dict[str, float | None]:
    figures: dict[str, float | None] = {"summaries": len(summaries)}
    figures |= {_name(who, fault): None for fault in FAULTS for who in ("", *NAMES)}
    if not summaries:
        return figures
    texts = (text for each in summaries for text in (each.text, each.dialogue, each.reference))
    scorers: dict[str, Scorer] = {"": is_supported, **baselines_for("mts-dialog", texts, model)}
    with progress_bar(_("Checking %s") % "mts-dialog") as progress:
        for done, (who, score) in enumerate(scorers.items(), 1):
            for fault in FAULTS:
                rated = list(_rated(summaries, fault))
                guesses = [_doubt(text, source, score) for text, source, _rate in rated]
                figures[_name(who, fault)] = spearman(guesses, [rate for *_texts, rate in rated])
            progress(done, len(scorers))
    return figures


def _rated(summaries: Sequence[Summary], fault: str) -> Iterator[tuple[str, str, float]]:
    """A text, what should support it, and people's rate. What is omitted is in the reference."""
    for each in summaries:
        if fault == "hallucination":
            yield each.text, each.dialogue, each.hallucination
        elif each.omission is not None:
            yield each.reference, each.text, each.omission


def _doubt(text: str, source: str, score: Scorer) -> float:
    return 1 - fmean(score(sentence, (source,)) for sentence in sentences_of(text))


def _name(who: str, fault: str) -> str:
    return f"{who}_{fault}_rho".lstrip("_")
