"""What xlgen tells a user, kept as a key and values so that it can be said in either language."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from xlgen.i18n import text


class Message:
    """A sentence from the catalogue. Values may be messages themselves."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def say(self, lang: str = "en") -> str:
        values = {k: v.say(lang) if isinstance(v, Message) else v for k, v in self.values.items()}
        return text(lang, self.key, **values)

    def __str__(self) -> str:
        return self.say()


class XlgenError(Message, ValueError):
    """Bad input, or a limit passed. The message names the place and the mend."""


@contextmanager
def inside(key: str, /, **values: object) -> Iterator[None]:
    """Say where an error in the block arose. The sentence `key` has a place for the {problem}."""
    try:
        yield
    except XlgenError as error:
        raise XlgenError(key, problem=error, **values) from error


def naming_the_file(path: object) -> AbstractContextManager[None]:
    return inside("files.place.problem", where=path)
