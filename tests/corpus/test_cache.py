"""The cache under real faults, each in a process of its own."""

import os
import signal
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import polars as pl
import pytest

from engine import cache
from engine.corpus import load_corpus
from tests.corpus.helper import column

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals, user ids and resource limits")
CONTENT = "text\n" + "Hot\n" * 2000
START = """
import os, resource, signal, sys
from pathlib import Path
from engine import cache
from engine.corpus import load_corpus
from engine.saving import write_whole
path = Path(sys.argv[1])
"""


def start(path, script):
    command = [sys.executable, "-c", START + textwrap.dedent(script), path]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=Path(__file__).parents[2]
    )


def finish(child):
    return child.communicate(timeout=120)[0].strip(), child.returncode


def test_a_kill_during_a_write(folder):
    path = folder.write("a.csv", CONTENT)
    script = """
        import polars as pl
        def die(table, file):
            file.write(bytes(100_000))
            os.kill(os.getpid(), signal.SIGKILL)
        pl.DataFrame.write_ipc = die
        load_corpus(path)"""
    assert finish(start(path, script)) == ("", -signal.SIGKILL)
    (draft,) = cache.folder().iterdir()
    assert column(folder.load(), "text") == ["Hot"] * 2000
    cache.trim()
    assert draft.exists(), "it might be another process's"
    os.utime(draft, (0, 0))
    cache.trim()
    assert [entry.suffix for entry in cache.folder().iterdir()] == [".zip"]


def test_no_room_to_write(folder):
    path = folder.write("a.csv", CONTENT)
    script = """
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        print(len(load_corpus(path).reviews), cache.size())
        try:
            write_whole(path, "x" * 5000)
        except OSError:
            print("refused")"""
    assert finish(start(path, script)) == ("2000 0\nrefused", 0)
    assert [file.read_text() for file in folder.path.iterdir()] == [CONTENT]


def test_a_read_only_corpus_and_cache(monkeypatch):
    # Another user must be able to reach it, which pytest's own folders do not allow.
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        monkeypatch.setenv("REVIEWTUI_CACHE", scratch)
        corpus.mkdir()
        (corpus / "a.csv").write_text(CONTENT)
        script = """
            load_corpus(path)
            (path / "b.csv").write_text("text\\nCold\\n")
            before = cache.size()
            for folder in (path, path.parent, cache.folder()):
                folder.chmod(0o555)
            if not os.getuid():
                os.setuid(65534)
            print(len(load_corpus(path).reviews), cache.size() == before, os.access(path, os.W_OK))
            cache.SIZE_CAP = 0
            cache.trim()"""
        assert finish(start(corpus, script)) == ("2001 True False", 0)


def test_two_processes_at_once(folder):
    path = folder.write("a.csv", CONTENT)
    script = """
        cache.SIZE_CAP = 0
        for _ in range(15):
            assert len(load_corpus(path).reviews) == 2000
            cache.size(), cache.trim()
        print(load_corpus(path).digest)"""
    first, second = map(finish, [start(path, script), start(path, script)])
    assert first == second and first[1] == 0
    assert len(load_corpus(path).reviews) == 2000


def test_any_damaged_byte_is_a_miss_or_harmless(folder):
    table = pl.DataFrame({"text": ["Hot"]})
    cache.store("a", {"reviews": table})
    (entry,) = cache.folder().iterdir()
    whole = entry.read_bytes()
    for at in range(len(whole)):
        entry.write_bytes(whole[:at] + bytes([whole[at] ^ 8]) + whole[at + 1 :])
        assert (found := cache.load("a")) is None or found["reviews"].equals(table)
