"""Each fuzz target takes its own samples. CI has no fuzzer, so nothing else runs this code."""

import importlib
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest import mock

import pytest


@pytest.mark.parametrize("name", ["release", "swarm", "table"])
def test_each_target_takes_its_samples(name, monkeypatch):
    no_fuzzer = SimpleNamespace(instrument_imports=lambda include: nullcontext())
    monkeypatch.setitem(sys.modules, "atheris", no_fuzzer)
    module = importlib.import_module(f"tests.fuzz.{name}")
    arguments = [module.RecordedHand()] if name == "table" else []
    for target in module.TARGETS.values():
        try:
            feed, samples = target(*arguments)
            assert [feed(sample) for sample in samples]
        finally:
            mock.patch.stopall()
