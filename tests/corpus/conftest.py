import pytest

from tests.corpus.helper import Folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("REVIEWTUI_CACHE", str(tmp_path / "cache"))
    return Folder(tmp_path / "corpus")
