"""The one cache. A cached function takes all that it depends on as arguments, so no answer can go stale."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Literal, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_FORGETTERS: list[Callable[[], None]] = []


def cached(size: int, *, by: Literal["identity", "value"] = "identity") -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keeps up to `size` answers. Call the function without keywords, and never write to what it returns.

    By `identity` the arguments must be the very same objects. That suits large frozen records, since the rules keep
    whatever they leave alone. By `value` they must be equal, and hashable.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        if by == "value":
            remembering = lru_cache(size)(function)
            _FORGETTERS.append(remembering.cache_clear)
            return cast(Callable[P, T], remembering)
        return cast(Callable[P, T], _by_identity(function, size))

    return decorate


def _by_identity(function: Callable[..., T], size: int) -> Callable[..., T]:
    answers: dict[int | tuple[int, ...], tuple[T, object]] = {}
    _FORGETTERS.append(answers.clear)

    def work_out(key: int | tuple[int, ...], *arguments: object) -> T:
        answer = function(*arguments)
        if len(answers) >= size:
            # Starting afresh needs no lock, unlike choosing which answer to drop.
            answers.clear()
        # The arguments are kept too, so that no other object can take one's `id`.
        answers[key] = answer, arguments
        return answer

    # A command makes hundreds of these calls, and a fixed number of arguments halves what each costs.
    def of_one(a: object) -> T:
        return kept[0] if (kept := answers.get(id(a))) else work_out(id(a), a)

    def of_two(a: object, b: object) -> T:
        return kept[0] if (kept := answers.get(key := (id(a), id(b)))) else work_out(key, a, b)

    def of_five(a: object, b: object, c: object, d: object, e: object) -> T:
        key = id(a), id(b), id(c), id(d), id(e)
        return kept[0] if (kept := answers.get(key)) else work_out(key, a, b, c, d, e)

    def of_any(*arguments: object) -> T:
        return kept[0] if (kept := answers.get(key := (*map(id, arguments),))) else work_out(key, *arguments)

    usual: dict[int, Callable[..., T]] = {1: of_one, 2: of_two, 5: of_five}
    return wraps(function)(of_any if function.__defaults__ else usual.get(function.__code__.co_argcount, of_any))


def reusing(function: Callable[P, T]) -> Callable[P, T]:
    """Gives its last answer again in place of a new one that is equal, so that what is cached on that still holds."""
    last: dict[None, T] = {}
    _FORGETTERS.append(last.clear)

    @wraps(function)
    def answering(*arguments: P.args, **keywords: P.kwargs) -> T:
        answer = function(*arguments, **keywords)
        earlier = last.get(None, answer)
        last[None] = answer = earlier if earlier is answer or earlier == answer else answer
        return answer

    return answering


def forget_everything() -> None:
    for forget in _FORGETTERS:
        forget()
