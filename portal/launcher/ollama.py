"""The embedded model server, and getting weights into it."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from django.core.management import CommandError
from django.utils.translation import gettext as _
from filelock import FileLock
from rich.text import Text

from portal.launcher.cache import cache
from portal.launcher.crew import Crew, Program
from portal.launcher.installs import OLLAMA, installed
from portal.launcher.ports import LOOPBACK
from portal.launcher.progress import Report
from portal.launcher.weights import Weights

MOST_CONTEXT_TOKENS = 16384  # The memory for a context is taken at once, used or not.
# ChatML with an empty thought, as Qwen3's own template renders it with `enable_thinking=False`.
QWEN3_WITHOUT_THINKING = (
    "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n<think>\n\n</think>\n\n"
)
TEMPLATES = {"qwen3": QWEN3_WITHOUT_THINKING, "qwen3moe": QWEN3_WITHOUT_THINKING}


@dataclass(frozen=True)
class Served:
    base_url: str
    model: str
    context_tokens: int


class Ollama:
    def __init__(self, crew: Crew) -> None:
        self._binary = installed(OLLAMA) / "ollama"
        self._folder = cache() / "models"
        self._folder.mkdir(exist_ok=True)
        self._url = f"http://{LOOPBACK}:{crew.port('ollama')}"
        self._env = {
            "PATH": os.defpath,
            "HOME": str(self._folder),
            "OLLAMA_HOST": self._url,
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_NOPRUNE": "1",  # Another data folder's server may be importing.
            # One context that stays loaded: each call reuses the prefix that the last one read.
            "OLLAMA_NUM_PARALLEL": "1",
            "OLLAMA_KEEP_ALIVE": "-1",
        }
        crew.start(Program("ollama", [self._binary, "serve"], self._answers, env=self._env))

    def serve(self, weights: Weights, report: Report) -> Served:
        """Import the model unless that has been done, and load it into memory."""
        name = weights.name
        download = self._folder / name.replace(":", "-")
        with FileLock(f"{download}.lock"):
            if name not in {model["name"] for model in self._call("GET", "tags")["models"]}:
                self._import(weights.fetch(download, report), name)
            shutil.rmtree(download, ignore_errors=True)  # Ollama has its own copy.
        self._call("POST", "generate", model=name)
        return Served(f"{self._url}/v1", name, _context(self._call("POST", "show", model=name)))

    def _import(self, path: Path, name: str) -> None:
        """In two steps, so that `name` never stands for a model without its settings."""
        raw = f"{name}-raw"
        recipe = self._folder / f"{raw.replace(':', '-')}.modelfile"
        recipe.write_text(f'FROM "{path}"\n')
        command = [str(self._binary), "create", raw, "--file", str(recipe)]
        done = subprocess.run(command, env=self._env, capture_output=True, text=True)
        recipe.unlink()
        if done.returncode:
            raise _unusable(Text.from_ansi(done.stderr.rpartition("Error:")[2]).plain)
        shown = self._call("POST", "show", model=raw)
        settings: dict[str, Any] = {"from": raw, "parameters": {"num_ctx": _context(shown)}}
        if template := TEMPLATES.get(shown["model_info"]["general.architecture"]):
            settings["template"] = template
            settings["parameters"]["stop"] = ["<|im_start|>", "<|im_end|>"]
        elif shown.get("template") == "{{ .Prompt }}" and "\nRENDERER " not in shown["modelfile"]:
            self._call("DELETE", "delete", model=raw)
            raise _unusable(_("Ollama does not know its chat template"))
        self._call("POST", "create", model=name, stream=False, **settings)
        self._call("DELETE", "delete", model=raw)

    def _call(self, method: str, path: str, **body: Any) -> Any:
        url = f"{self._url}/api/{path}"
        try:
            reply = httpx.request(method, url, json=body or None, timeout=600, trust_env=False)
        except httpx.TransportError as error:
            raise _unusable(str(error)) from error
        if reply.is_error:
            raise _unusable(reply.text)
        return reply.json() if reply.content else None

    def _answers(self) -> bool:
        try:
            return bool(self._call("GET", "version"))
        except CommandError:
            return False


def _context(shown: dict[str, Any]) -> int:
    facts = shown["model_info"]
    return min(int(facts[f"{facts['general.architecture']}.context_length"]), MOST_CONTEXT_TOKENS)


def _unusable(why: str) -> CommandError:
    return CommandError(_("The model could not be loaded (%s).") % " ".join(why.split()))
