import pytest

from nanodoku_host import cli


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder. Gives its status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (cli.main(list(map(str, words))), *capsys.readouterr())
