"""Letting several jobs share the workers, so that one's pauses are filled by another's tasks."""

from collections.abc import Sequence
from concurrent.futures import Executor

from pipeline.workers import Task, Workers, wait_until_done


def side_by_side(jobs: Sequence[Task[None]], workers: Workers, threads: Executor) -> None:
    """Run the first job here, and the others in threads. The earliest job's error is raised.

    After an error, close the workers before `threads`, since that is what stops the other jobs.
    """
    if workers.count == 1:
        for job in jobs:
            job()
        return
    others = [threads.submit(job) for job in jobs[1:]]
    jobs[0]()
    for future in others:
        wait_until_done(future)
        future.result()
