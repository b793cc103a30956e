"""The examples in the package's docstrings run, and give what they show."""

import doctest
import importlib
import pkgutil

import pytest

import krng

MODULES = [krng, *(importlib.import_module(module.name)
                   for module in pkgutil.iter_modules(krng.__path__, "krng."))]
EXAMPLES = [test for module in MODULES
            for test in doctest.DocTestFinder().find(module, globs={"krng": krng}) if test.examples]


def test_every_public_class_and_function_has_an_example():
    # An exception needs no example.
    public = [getattr(krng, name) for name in krng.__all__ if name != "CheckpointError"]
    wanted = {"krng", "krng.math",
              *(f"{each.__module__}.{each.__name__}" for each in public if callable(each))}
    assert wanted <= {test.name for test in EXAMPLES}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_example_gives_what_it_shows(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some examples write a file
    result = doctest.DocTestRunner(verbose=False).run(example)
    assert result.attempted > 0 and result.failed == 0
