"""Trying many inputs, and keeping one for each place that fails."""

import os
import signal
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, seed, settings

SECONDS = float(os.environ.get("COUNTERSIGN_FUZZ_SECONDS", 0))  # Of the processor, for each target.
SEED = int(os.environ.get("COUNTERSIGN_FUZZ_SEED", 0))
PATIENCE = 2 if SECONDS else 60  # For one input. The short run only ends a hang.
ROOT = Path(__file__).parents[2]
OURS = tuple(str(ROOT / layer) for layer in ("portal", "agents", "knowledge", "governance"))
_PLAIN = settings(phases=[Phase.generate], database=None, suppress_health_check=list(HealthCheck))


class TooSlow(BaseException):
    """No `except Exception` may take it for bad input."""


class Trials:
    def __init__(self, name):
        self.name, self.outcomes, self.findings = name, Counter(), {}

    def run(self, targets, *, examples):
        """Each is a strategy and what tries its examples. One round, or all there is time for."""
        end = time.process_time() + SECONDS
        for number in count(SEED * 10**6):
            for strategy, attempt in targets:
                limits = settings(_PLAIN, max_examples=examples * (2 if SECONDS else 1))
                seed(number)(limits(given(strategy)(_afresh(attempt))))()
            if time.process_time() > end:
                return

    @contextmanager
    def trying(self, sent, refusals=()):
        before = signal.signal(signal.SIGVTALRM, _give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            yield
            self.outcomes["taken"] += 1
        except refusals:
            self.outcomes["refused"] += 1
        except (Exception, TooSlow) as error:
            self.outcomes["failed"] += 1
            self.note(f"{type(error).__name__} at {_place(error)}", sent, str(error)[:200])
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, before)

    def note(self, kind, sent, detail=""):
        if kind not in self.findings or len(sent) < len(self.findings[kind][0]):
            self.findings[kind] = sent, detail

    def conclude(self, folder):
        """Fails with each finding, whose input is left in the folder."""
        print(f"\n{self.name}: {dict(self.outcomes)}")
        lines = []
        for number, (kind, (sent, detail)) in enumerate(self.findings.items()):
            (path := folder / str(number)).write_bytes(sent)
            lines.append(f"{kind}: {detail!r}\n  {path}: {sent.decode(errors='replace')[:200]!r}")
        assert not lines, "\n".join(lines)


def _afresh(attempt):
    return lambda drawn: attempt(drawn) and None


def _give_up(_signal, _frame):
    raise TooSlow


def _place(error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [each for each in frames if each.filename.startswith(OURS)] or frames
    return f"{ours[-1].filename.removeprefix(f'{ROOT}/')}:{ours[-1].lineno}"
