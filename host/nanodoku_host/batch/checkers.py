"""Spreads checks over the computer's cores, once there are enough to pay for starting on that.

Each checker is this module, run as a process that takes checks and gives verdicts as pickles. The
processes of `multiprocessing` would get the terminal's Ctrl-C, and would outlive a killed tool.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from nanodoku_host.link import tools

Check = tuple[Callable[[Any], str | None], Any]  # A function of checks.py, and its result
Verdict = str | None | Exception  # What that gives or raises

_SECONDS_ALONE = 0.02  # Of checking in this process
_MOST = 8  # Checkers. One tool cannot keep more busy.


class Checkers:
    def __init__(self) -> None:
        self.wanted = min(os.cpu_count() or 1, _MOST)
        self._processes: list[subprocess.Popen[bytes]] = []
        self._spent = 0.0

    def close(self) -> None:
        self.wanted = 0
        while self._processes:
            tools.end(self._processes.pop())

    def verdicts(self, checks: Sequence[Check]) -> Iterator[Verdict]:
        """In order, and each as soon as it is known. Take them all before asking for more."""
        for done, check in enumerate(checks):
            if self.wanted > 1 and self._spent > _SECONDS_ALONE and done < len(checks) - 1:
                yield from self._spread(checks[done:])
                return
            start = time.perf_counter()
            verdict = _verdict(check)
            self._spent += time.perf_counter() - start
            yield verdict

    def _spread(self, checks: Sequence[Check]) -> Iterator[Verdict]:
        count, done = min(self.wanted, len(checks)), 0
        try:
            while len(self._processes) < count:
                self._processes.append(tools.apart(__name__, stderr=subprocess.DEVNULL))
            for first, process in enumerate(self._processes[:count]):
                assert process.stdin
                process.stdin.write(pickle.dumps(checks[first::count]))
                process.stdin.flush()
            for done in range(len(checks)):
                answers = self._processes[done % count].stdout
                assert answers
                yield pickle.load(answers)
        except (OSError, EOFError, AttributeError, pickle.PickleError):
            # One has died or could not start, or a check is a closure and cannot be sent.
            self.close()
            yield from map(_verdict, checks[done:])


def _verdict(check: Check) -> Verdict:
    function, result = check
    try:
        return function(result)
    except Exception as error:
        return error


if __name__ == "__main__":
    while True:  # It ends in an error when the tool has gone.
        for check in pickle.load(sys.stdin.buffer):
            pickle.dump(_verdict(check), sys.stdout.buffer)
            sys.stdout.buffer.flush()
