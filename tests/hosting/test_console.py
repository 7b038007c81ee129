"""What the console script says for itself."""

import os
import pty
import re
import select
import subprocess

import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.urls import URLResolver

from chronicle import cli
from chronicle.hosting.command import LedgerCommand
from tests.hosting.installation import NIGHTLEDGER
from tests.support.waiting import PATIENCE


def test_the_help_lists_every_command_of_ours(monkeypatch, capsys):
    ours = {
        name
        for name, app in get_commands().items()
        if "." not in app and isinstance(load_command_class(app, name), LedgerCommand)
    }
    monkeypatch.setattr("sys.argv", ["nightledger", "--help"])

    cli.main()

    assert set(re.findall(r"^  (\w+)  ", capsys.readouterr().out, re.M)) == ours


def test_a_command_loads_no_view_to_check_it_and_can_still_be_told_not_to(db, monkeypatch):
    monkeypatch.setattr(URLResolver, "check", lambda _: pytest.fail("It checked the addresses."))

    call_command("audit", skip_checks=False)
    call_command("audit", "--skip-checks")


def test_a_first_start_tells_a_terminal_that_it_is_migrating(empty):
    screen, terminal = pty.openpty()
    command = [*NIGHTLEDGER, "serve", "--port", "0"]
    serve = subprocess.Popen(command, cwd=empty.home, env=empty.environment(), stderr=terminal)
    os.close(terminal)
    with serve, os.fdopen(screen, "rb") as shown:
        try:
            assert select.select([shown], [], [], PATIENCE)[0]
            assert shown.readline().startswith(b"Preparing the database.")
        finally:
            serve.kill()


def test_a_database_that_is_up_to_date_is_not_spoken_of(db, monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)

    with pytest.raises(CommandError, match="No account is called 'nobody'"):
        call_command("reset_link", "nobody")

    assert capsys.readouterr().err == ""
