"""What a process does before its first request or task, so that no doctor waits for it."""

import gc

from agents.checking.checker import check
from agents.teams import shipped


def warm_up() -> None:
    shipped.warm_up()
    check("Aspirin 100 mg.", ["阿司匹林 0.1 g。"])
    gc.freeze()  # What is loaded by now stays for good.
