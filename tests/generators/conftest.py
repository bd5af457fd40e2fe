import pytest

from logicforms import augment


@pytest.fixture(scope="session")
def training_folder(tmp_path_factory):
    """The default training set on the bundled seeds."""
    folder = tmp_path_factory.mktemp("training") / "logic"
    augment(None, 600, output=folder)
    return folder


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command line in this process, and gives its exit status, stdout and stderr."""
    from logicforms.cli import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["logicforms", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run
