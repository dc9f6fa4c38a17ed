"""The pool of local processes."""

from types import SimpleNamespace

from pipeline.workers import local


def test_more_workers_than_windows_takes(monkeypatch):
    real_pool = local.ProcessPoolExecutor

    def pool(count, *others):
        if count > 61:
            raise ValueError("max_workers must be <= 61")
        return real_pool(count, *others)

    monkeypatch.setattr(local, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(local, "sys", SimpleNamespace(platform="win32"), raising=False)
    with local.LocalPool(64) as workers:
        assert workers.submit(int)() == 0
