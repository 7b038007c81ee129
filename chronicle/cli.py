"""The `nightledger` console script."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

USAGE = """\
Usage: nightledger COMMAND [options]

  serve                 Serve the site (--demo for the demo)
  demo                  Build the demo chronicles
  new_chronicle         Make an empty chronicle
  turn_night            Turn a chronicle's night
  audit                 Check current values against the journal
  import_file           Import a Grapevine file, a CSV or an xlsx workbook
  export                Write a chronicle's sheets, or all of it, to a file
  backup                Write the whole installation to one file
  restore               Fill an empty installation from a backup
  reset_link            Print a link that resets an account's password
  remove_second_factor  Turn off an account's second factor

`nightledger COMMAND --help` describes one.
"""


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] in ("-h", "--help"):
        sys.stdout.write(USAGE)
        return
    # Settings choose the data folder, so they must hear of the demo before any command does.
    if "--demo" in arguments or arguments[0] == "demo":
        os.environ["NIGHTLEDGER_DEMO"] = "1"
    # Migrating makes classes by the thousand, and collecting after every 700 objects slows it.
    gc.set_threshold(10_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chronicle.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"nightledger: {error}")
    if arguments[0] not in (*get_commands(), "help", "version", "--version"):
        sys.exit(f"nightledger: There is no command {arguments[0]!r}. See nightledger --help.")
    try:
        execute_from_command_line(["nightledger", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
