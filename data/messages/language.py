"""The language in which messages are worded now. Each request and each command sets its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

language = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Word messages in this language meanwhile."""
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def cached_by_language(most: int) -> Callable[[F], F]:
    """`lru_cache` for a function whose result holds words."""

    def decorate(function: F) -> F:
        cached = lru_cache(most)(lambda _, *arguments: function(*arguments))
        return cast(F, wraps(function)(lambda *arguments: cached(language.get(), *arguments)))

    return decorate
