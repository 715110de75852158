from tests.agents.checking.pairs import halves
from tests.benchmarks.checker.accuracy import accuracy, misses
from tests.benchmarks.checker.timing import timings


def measure(options):
    present = halves()
    figures = {half: accuracy(pairs) for half, pairs in present.items()}
    if options.misses:
        for half, pairs in present.items():
            figures[half]["misses"] = misses(pairs)
    return {**figures, "time": timings([pair for pairs in present.values() for pair in pairs])}
