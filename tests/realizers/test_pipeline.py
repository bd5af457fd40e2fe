import os
import shutil

import pytest

from logicforms import negate
from logicforms.errors import SetupError
from logicforms.realizers import pipeline


def test_a_pipeline_folder_can_be_named():
    folder = str(pipeline.load_pipeline().path)
    assert negate("A dog runs.", spacy_model=folder).negation == "No dog runs."


def test_an_unknown_pipeline_names_the_command():
    with pytest.raises(SetupError, match="python -m spacy download en_absent"):
        negate("A dog runs.", spacy_model="en_absent")


def test_a_failed_fetch_names_the_command_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(pipeline, "_fetch_commands", lambda target: iter([[shutil.which("false")], [os.devnull]]))
    with pytest.raises(SetupError, match="python -m spacy download en_core_web_sm"):
        pipeline._cached_model()
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]
