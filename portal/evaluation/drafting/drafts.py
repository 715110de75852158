"""Our draft of each dialogue, and each baseline's extract of it, beside the reference note."""

from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from governance.gateway.models import Deployment
from portal.evaluation.claims.baselines import NAMES, Baseline, baselines_for, sentences_of
from portal.evaluation.claims.suite import is_supported
from portal.evaluation.drafting.clinic import Clinic, Draft
from portal.evaluation.drafting.measures import extract, facts_in, rouge1
from portal.evaluation.drafting.sets import Visit
from portal.evaluation.retrieval.baseline import words_of
from portal.launcher.progress import progress_bar

PREFIXES = ("", *(f"{name}_" for name in NAMES))


def totals_of(
    name: str, visits: list[Visit], clinic: Clinic, model: Deployment | None
) -> Counter[str]:
    baselines = baselines_for(name, (visit.dialogue for visit in visits), model)
    totals = Counter[str]()
    with progress_bar(_("Drafting %s") % name) as progress:
        for visit in visits:
            totals.update(_counts_of(visit, clinic.draft(visit.dialogue), baselines))
            progress(totals["drafts"], len(visits))
    return totals


def figures_of(totals: Counter[str]) -> dict[str, float | None]:
    def ratio(name: str, of: str) -> float | None:
        return round(totals[name] / totals[of], 4) if name in totals and totals[of] else None

    return {
        "drafts": totals["drafts"],
        "partial": totals["partial"],
        "length": ratio("words", "reference_words"),
        "facts": totals["facts"],
        "said": ratio("said", "facts"),
        **{f"{who}covered": ratio(f"{who}covered", "facts") for who in PREFIXES},
        **{f"{who}rouge1": ratio(f"{who}rouge1", "drafts") for who in PREFIXES},
        "by_model": totals["by_model"],
        "unsupported": ratio("unsupported", "by_model"),
        "reference_supported": ratio("reference_supported", "reference_sentences"),
    }


def _counts_of(visit: Visit, draft: Draft, baselines: Mapping[str, Baseline]) -> dict[str, float]:
    facts, words = facts_in(visit.reference), len(words_of(visit.reference))
    sentences = sentences_of(visit.reference)
    counts: dict[str, float] = {
        "drafts": 1,
        "partial": not draft.is_whole,
        "words": len(words_of(draft.text)),
        "by_model": draft.by_model,
        "unsupported": draft.unsupported,
        "facts": len(facts),
        "said": len(facts & facts_in(visit.dialogue)),
        "reference_words": words,
        "reference_sentences": len(sentences),
        "reference_supported": sum(is_supported(each, (visit.dialogue,)) for each in sentences),
    }
    extracts = {f"{name}_": extract(visit.dialogue, by, words) for name, by in baselines.items()}
    for who, text in {"": draft.text, **extracts}.items():
        counts[f"{who}covered"] = len(facts & facts_in(text))
        counts[f"{who}rouge1"] = rouge1(text, visit.reference)
    return counts
