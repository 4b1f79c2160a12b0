import os

from judge import cache


def test_only_our_own_entries_that_lay_unused_for_a_month_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path))

    def entry(name):
        return cache.entry("cases", cache.digest(name), lambda folder: (folder / "a").touch())

    unused, used, stranger = entry("unused"), entry("used"), tmp_path / "cases/mine"
    stranger.mkdir()
    for path in (tmp_path / "cases").iterdir():
        os.utime(path, (0, 0))
    entry("used")
    entry("new")
    assert (unused.parent.exists(), used.exists(), stranger.exists()) == (False, True, True)
