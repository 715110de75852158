"""A Chinese font to embed in PDFs: the machine's own, or else Noto from conda-forge."""

import subprocess
import sys
from threading import Thread
from typing import TYPE_CHECKING

from django.core.management import CommandError

from portal.launcher.installs import FONTS, installed
from portal.launcher.progress import console

if TYPE_CHECKING:
    from typst import Fonts

CHINESE = (  # Song faces first, as records are printed in them.
    *("Noto Serif CJK SC", "Source Han Serif SC", "SimSun", "Songti SC"),
    *("Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
)


def available() -> "Fonts":
    from typst import Fonts

    return Fonts(font_paths=[FONTS.prefix])


def chinese_among(fonts: "Fonts") -> list[str]:
    families = set(fonts.families())
    return [family for family in CHINESE if family in families]


def provide() -> None:
    """In the background, since nothing but a PDF waits for it."""
    Thread(target=provide_now, name="fonts", daemon=True).start()


def provide_now() -> None:
    # Asked of another process, so that the launcher does not keep a typesetter in its memory.
    asked = subprocess.run([sys.executable, "-P", "-m", __name__], start_new_session=True)
    if asked.returncode:
        try:
            installed(FONTS)
        except CommandError as failure:
            console.print(str(failure), markup=False)


if __name__ == "__main__":
    sys.exit(not chinese_among(available()))
