import pytest

from governance import secrets
from tests.governance.gateway.conftest import code_of
from tests.scripted_model import deploy


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.MODEL_KEYS = tmp_path / "keys"
    secrets.folder().mkdir()
    return secrets.folder()


def test_a_key_saved_by_notepad_and_then_replaced(folder, ask, scripted_model, hospital, reviewer):
    deploy(scripted_model, hospital, reviewer, key_name="ward")
    assert code_of(ask) == "no_key"
    for key in ("sk-old", "sk-new"):
        (folder / "Ward.txt").write_text(f"{key}\r\n", "utf-8-sig")
        ask()
        assert scripted_model.headers[-1]["Authorization"] == f"Bearer {key}"
