"""A server that the run has started, and may end."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.soak.waiting import Deadline, Stuck

START_SECONDS = 180


@dataclass
class Process:
    name: str
    command: Sequence[str]
    # What it logs when it is ready.
    greeting: str
    log: Path
    environment: Mapping[str, str]
    # For `Popen`, such as the user to run as.
    options: Mapping[str, Any] = field(default_factory=dict)
    ending: signal.Signals = signal.SIGKILL
    _running: subprocess.Popen[bytes] | None = None
    _starts: int = 0

    def launch(self) -> None:
        with self.log.open("a") as output:
            self._running = subprocess.Popen(
                self.command,
                cwd=self.log.parent,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Its own group, so that a worker's children can be killed with it.
                start_new_session=True,
                **self.options,
            )
        self._starts += 1

    def wait_until_ready(self) -> None:
        Deadline(START_SECONDS).until(f"{self.name} started", self._is_ready)

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def kill(self) -> None:
        # Forgotten first, so that another thread never takes this for a death of its own.
        running, self._running = self._running, None
        if running and running.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(running.pid, self.ending)
            running.wait()

    @property
    def is_up(self) -> bool:
        return self._running is not None and self._running.poll() is None

    def said(self, words: str) -> int:
        return self.log.read_text(errors="replace").count(words)

    def check_alive(self) -> None:
        """Unless it was killed on purpose."""
        running = self._running
        if running and running.poll() is not None and running is self._running:
            last = "\n".join(self.log.read_text(errors="replace").splitlines()[-10:])
            raise Stuck(f"{self.name} ended by itself:\n{last}")

    def _is_ready(self) -> bool:
        self.check_alive()
        return self.said(self.greeting) >= self._starts
