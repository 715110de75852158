"""Each claim is checked against its sources as a model's sentence would be."""

from pathlib import Path

from django.utils.translation import gettext as _

from agents.checking.checker import Verdict, check
from governance.gateway.models import Deployment
from portal.evaluation.claims.baselines import (
    Baseline,
    baselines_for,
    embedding_model,
    sentences_of,
)
from portal.evaluation.claims.labelled import Claim, samples
from portal.evaluation.claims.measures import ENOUGH, Outcome, counts_of, figures_of
from portal.evaluation.claims.sets import claims_in
from portal.evaluation.scratch import scratch_installation
from portal.evaluation.suites import Scores
from portal.launcher.progress import console, progress_bar

MOST = 2000  # Claims of one set.


def evaluate(folder: Path) -> Scores:
    sets = samples(claims_in(folder), MOST, lambda claim: claim.sources)
    with scratch_installation():
        model = embedding_model()
        counts = {name: counts_of(_outcomes(name, claims, model)) for name, claims in sets.items()}
    names = next(iter(counts.values()))
    pooled = {name: sum(each[name] for each in counts.values()) for name in names}
    for name, each in counts.items():
        if each["accepted"] < ENOUGH:
            message = _(
                "%(set)s: the checker accepts %(accepted)d of %(true)d true claims, too few for"
                " the comparison to mean anything."
            )
            console.print(message % {"set": name, **each})
    by_set = {name: {"cases": len(sets[name]), **figures_of(counts[name])} for name in sets}
    return Scores(sum(map(len, sets.values())), {**figures_of(pooled), "sets": by_set})


def is_supported(sentence: str, sources: tuple[str, ...]) -> bool:
    return check(sentence, sources).verdict is Verdict.SUPPORTED


def _outcomes(name: str, claims: list[Claim], model: Deployment | None) -> list[Outcome]:
    texts = (text for claim in claims for text in (claim.text, *claim.sources))
    baselines, outcomes = baselines_for(name, texts, model), []
    with progress_bar(_("Checking %s") % name) as progress:
        for claim in claims:
            outcomes.append(_outcome_of(claim, baselines))
            progress(len(outcomes), len(claims))
    return outcomes


def _outcome_of(claim: Claim, baselines: dict[str, Baseline]) -> Outcome:
    """For the checker and the baselines alike, a claim is as good as its worst sentence."""
    sentences = sentences_of(claim.text)
    return Outcome(
        is_true=claim.is_true,
        is_accepted=all(is_supported(sentence, claim.sources) for sentence in sentences),
        is_verbatim=any(claim.text in source for source in claim.sources),
        scores={
            name: min(score(sentence, claim.sources) for sentence in sentences)
            for name, score in baselines.items()
        },
    )
