"""A running LibreOffice, edited through UNO as a teacher would edit it. `uno_bridge` has the commands."""

import json
import subprocess
import sys
import threading
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from xlgen.recalc import find_libreoffice, libreoffice

_MOST_SECONDS = 600


def _python_with_uno():
    program = Path(find_libreoffice()).resolve().parent
    for python in (
        program / "python",
        program.parent / "Resources/python",
        Path("/usr/bin/python3"),
        Path(sys.executable),
    ):
        if (
            python.exists()
            and not subprocess.run([python, "-c", "import uno"], capture_output=True).returncode
        ):
            return python
    raise AssertionError("LibreOffice's Python bridge is missing: apt install python3-uno")


class Live:
    """`seconds` is how long LibreOffice took over the last command."""

    def __init__(self, bridge):
        self._bridge, self.seconds = bridge, 0.0

    def __getattr__(self, command):
        def call(*arguments):
            sent = [each.resolve().as_uri() if isinstance(each, Path) else each for each in arguments]
            print(json.dumps([command, *sent]), file=self._bridge.stdin, flush=True)
            (limit := threading.Timer(_MOST_SECONDS, self._bridge.kill)).start()
            try:
                reply = self._bridge.stdout.readline()
            finally:
                limit.cancel()
            assert reply, f"LibreOffice failed or hung on {command}"
            result, self.seconds = json.loads(reply)
            return result

        return call

    def column(self, place, count=None):
        return [row[0] for row in self.get(place)][:count]

    def cell(self, place):
        return self.get(place)[0][0]

    def type(self, place, value):
        self.paste(place, [[value]])


@contextmanager
def live_libreoffice(locale=None):
    """Under default settings, which is what teachers have."""
    settings = {("/org.openoffice.Setup/L10N", "ooSetupSystemLocale"): locale} if locale else {}
    pipe = f"xlgen{uuid.uuid4().hex}"
    command = [_python_with_uno(), Path(__file__).with_name("uno_bridge.py"), pipe]
    with (
        libreoffice("--norestore", f"--accept=pipe,name={pipe};urp;", settings=settings),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bridge,
    ):
        try:
            assert bridge.stdout.readline() == "ready\n"
            yield (live := Live(bridge))
            live.close()
        finally:
            bridge.kill()


RUNNING = ExitStack()


@cache
def shared_office():
    """One for all the tests of a process, since LibreOffice takes longer to start than to compute a small workbook."""
    return RUNNING.enter_context(live_libreoffice())
