"""A process that writes a whole night and then stalls short of the commit."""

import sys

import django

if __name__ == "__main__":
    django.setup()

    from chronicle.journal.writing import OpenEntry
    from desk.tasks import settle_due

    close = OpenEntry.close

    def close_and_stall(entry):
        close(entry)
        print("written", flush=True)
        sys.stdin.read()
        sys.exit("Nobody killed this worker.")

    OpenEntry.close = close_and_stall
    settle_due()
