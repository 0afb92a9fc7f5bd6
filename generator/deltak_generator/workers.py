"""Spread a long job over the machine's cores, with the results in order."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_job: list[Callable[[], Any]] = []  # in a worker, gives the job that it was started for
_LARGEST_CHUNK = 50


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mapped(
    make_job: Callable[..., Callable[[Item], Result]],
    arguments: tuple[Any, ...],
    items: Sequence[Item],
    workers: int,
) -> Iterator[Result]:
    """Each worker makes its job once from `arguments`, and calls it on its share of the items."""
    workers = min(workers, len(items))
    if workers <= 1:
        yield from map(make_job(*arguments), items)
        return
    # Spawned everywhere, so that what works here works on Windows and macOS.
    with multiprocessing.get_context("spawn").Pool(workers, _start, (make_job, arguments)) as pool:
        chunk = max(1, min(len(items) // (16 * workers), _LARGEST_CHUNK))
        yield from pool.imap(_run, items, chunk)


def _start(make_job: Callable[..., Callable[[Any], Any]], arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and ends the pool
    # Made on first use: an error raised here would only make the pool start another worker.
    _job.append(cache(lambda: make_job(*arguments)))


def _run(item: Any) -> Any:
    return _job[0]()(item)
