"""What is described once, and used on both sides."""

import inspect

import pytest

import explorer
from explorer.program.catalogue import PASSES
from scripts import page_types


def test_the_page_has_the_present_types():
    assert page_types.TARGET.read_text() == page_types.declarations(), "run `make types`"


@pytest.mark.parametrize("each", PASSES, ids=lambda each: each.method)
def test_a_pass_takes_the_options_that_describe_it(each):
    texts = {option.name: option.example or "".join(option.choices[:1]) for option in each.options}
    keywords = each.keywords({name: text or "on" for name, text in texts.items()})
    assert len(keywords) == len(each.options)
    inspect.signature(getattr(explorer.Program, each.method)).bind(None, **keywords)
