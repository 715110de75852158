"""Shares of pairs that get the right verdict."""

from collections import defaultdict

from portal.evaluation.intervals import wilson


def accuracy(pairs):
    outcomes = {pair: pair.is_judged_rightly() for pair in pairs}
    return {
        name: _by_group({p: right for p, right in outcomes.items() if p.is_faithful is faithful})
        for name, faithful in (("faulty_unsupported", False), ("faithful_supported", True))
    }


def misses(pairs):
    return [
        {
            "kind": f"{pair.language} {'+' if pair.is_faithful else '-'}{pair.kind}",
            "sources": pair.sources,
            "claim": pair.claim,
            "verdict": (judgement := pair.judge()).verdict.value,
            "reasons": [reason.code for reason in judgement.reasons],
        }
        for pair in pairs
        if not pair.is_judged_rightly()
    ]


def _by_group(outcomes):
    languages, kinds = defaultdict(list), defaultdict(list)
    for pair, is_right in outcomes.items():
        languages[pair.language].append(is_right)
        kinds[pair.kind].append(is_right)
    return {
        **_share(outcomes.values()),
        "by_language": {name: _share(each) for name, each in languages.items()},
        "by_kind": {name: _share(each) for name, each in sorted(kinds.items())},
    }


def _share(outcomes):
    right, of = sum(outcomes), len(outcomes)
    return {"right": right, "of": of, "share": round(right / of, 4), "ci95": wilson(right, of)}
