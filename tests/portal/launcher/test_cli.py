import json
import socket

import pytest

from portal.launcher import ports


def test_help_lists_the_products_commands_first_and_starts_nothing(installation):
    text = installation.run("--help").stdout
    assert text.index("  demo") < text.index("import-charts") < text.index("makemigrations")
    assert "--care-team" in installation.run("import-charts", "--help").stdout
    checked = installation.run("makemigrations", "--check")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert not (installation.home / "run").exists()


def test_a_mistyped_command_gets_a_suggestion(installation):
    assert "Did you mean “import-charts”?" in installation.refusal("import-chart")
    assert not (installation.home / "postgres").exists()


def test_a_taken_port_is_refused_before_anything_starts(installation):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in installation.refusal("demo", "--port", port)
    assert not (installation.home / "postgres").exists()


@pytest.mark.parametrize(
    ("variable", "url", "message"),
    [
        ("DATABASE_URL", "postgres://me:hush@127.0.0.1:%s/x", "The database cannot be used"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:%s/0", "Redis cannot be used"),
        ("DATABASE_URL", "mysql://me:hush@127.0.0.1:%s/x", "DATABASE_URL must begin with"),
        ("REDIS_URL", "hush@127.0.0.1:%s", "REDIS_URL must begin with"),
    ],
)
def test_a_server_that_cannot_be_used_gets_one_message(installation, variable, url, message):
    line = installation.refusal(
        "serve", "--port", installation.port, **{variable: url % ports.any_free()}
    )
    assert line.startswith(message)
    assert "hush" not in line
    assert not installation.processes()


def test_status_says_why_the_database_does_not_work(installation):
    url = f"postgres://me@127.0.0.1:{ports.any_free()}/x"
    done = installation.run("status", "--json", DATABASE_URL=url)
    faults = {part["name"]: part["fault"] for part in json.loads(done.stdout)["parts"]}
    assert done.returncode == 1
    assert "refused" in faults["Database"]
    assert (faults["Redis"], faults["Workers"]) == ("", "No worker answers.")


def test_a_failed_download_gets_one_message(installation, tmp_path):
    line = installation.refusal(
        "status",
        COUNTERSIGN_CACHE=str(tmp_path / "cache"),
        COUNTERSIGN_CONDA_CHANNEL=(tmp_path / "no-channel").as_uri(),
    )
    assert line.startswith("PostgreSQL could not be downloaded")


def test_commands_that_overlap_on_a_first_start_share_the_services(installation):
    leftover = installation.home / "postgres-new-interrupted"
    (leftover / "data").mkdir(parents=True)
    go = installation.folder / "go"
    count = "print('people:', User.objects.count(), flush=True)"
    wait = f"import os, time\nwhile not os.path.exists('{go}'): time.sleep(0.05)"
    slow = installation.launch("shell", "-v0", "-c", f"{count}\n{wait}\n{count}")
    quick = installation.launch("token", "nobody")
    slow.says("people: 0")
    assert quick.process.wait(120) == 1
    assert quick.output.splitlines()[-1] == "There is no active account “nobody”."
    go.touch()
    assert slow.process.wait(120) == 0
    assert slow.output.count("people: 0") == 2
    assert not installation.processes()
    assert not leftover.exists()


def test_a_worker_makes_up_nothing_that_machines_must_share(installation):
    line = installation.refusal("worker", COUNTERSIGN_SECRET_KEY="given")
    assert line.startswith(
        "Set DATABASE_URL, REDIS_URL, COUNTERSIGN_FILES, COUNTERSIGN_AUDIT_KEYS,"
    )
    assert not (installation.home / "postgres").exists()


def test_no_command_writes_to_the_trail_with_another_audit_key(installation):
    installation.run("setup", "Hospital")
    line = installation.refusal("token", "it", COUNTERSIGN_AUDIT_KEYS="another")
    assert "COUNTERSIGN_AUDIT_KEYS" in line
