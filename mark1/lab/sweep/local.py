"""Running tasks on this computer's cores."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing

from joblib import Parallel, cpu_count, delayed, parallel_config

from mark1.lab.sweep.record import Key, Record
from mark1.lab.sweep.task import DIED, Task, perform


def run_locally(tasks: Sequence[Task], keep: Callable[[Record], None], jobs: int | None = None) -> None:
    """Call `keep` as each task ends. One job runs in this process; by default there is one for each core."""
    jobs = min(jobs or cpu_count(), 2 * cpu_count(), max(2, len(tasks)))
    waiting = iter(tasks)
    # A worker that dies takes the whole pool with it. To find out whose fault it was, each is tried again alone.
    while suspects := _run_pool(waiting, keep, jobs):
        for task in suspects:
            if _run_pool([task], keep, jobs):
                keep(Record.failure(task.key, DIED))


def _run_pool(tasks: Iterable[Task], keep: Callable[[Record], None], jobs: int) -> list[Task]:
    """Returns the tasks that were under way if the pool broke."""
    begun: dict[Key, Task] = {}

    def calls() -> Iterator[object]:
        for task in tasks:
            begun[task.key] = task
            yield delayed(perform)(task.key, task.scenario, task.supplies)

    with parallel_config("loky", initializer=_serve, initargs=(os.getpid(),)), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # it counts the tasks that an interruption leaves undone
        # Batches would hold finished runs back from the disk, and memory maps would outlive a kill.
        pool = Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
        try:
            with closing(pool(calls())) as records:
                for record in records:
                    keep(record)
                    del begun[record.key]
        except BrokenExecutor:
            return list(begun.values())
    return []


def _serve(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows a launcher can stand between the two
        threading.Thread(target=watch, daemon=True).start()
