"""What axe-core finds on a page, and whether the page fits a ward monitor and a tablet."""

import os
from functools import cache
from pathlib import Path

from tests.browser import unavailable

MONITOR, UPRIGHT, ON_ITS_SIDE = (1366, 768), (820, 1180), (1024, 768)
SERIOUS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ target, failureSummary }) => `${id} at ${target}. ${failureSummary}`));
}"""
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def faults_of(page):
    """A line for each fault of the page as it stands. It is left at the size of a ward monitor."""
    faults = []
    for width, height in (UPRIGHT, ON_ITS_SIDE, MONITOR):
        page.set_viewport_size({"width": width, "height": height})
        if overhang := page.evaluate(OVERHANG):
            faults.append(f"At {width} px it scrolls sideways by {overhang}.")
    page.evaluate(_axe())  # Not as a script tag, which the Content-Security-Policy refuses.
    return faults + page.evaluate(SERIOUS)


@cache
def _axe():
    for folder in os.environ.get("NODE_PATH", "").split(os.pathsep):
        if (script := Path(folder, "axe-core", "axe.min.js")).exists():
            return script.read_text()
    return unavailable("This needs axe-core, from npm, on NODE_PATH.")
