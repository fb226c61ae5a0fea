"""Every reason that the program can give has a sentence."""

import importlib
import pkgutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

import pear_uno
from pear_uno.errors import Reason
from pear_uno.fsm.cards import COLOUR
from pear_uno.room.reasons import MoveForged
from pear_uno.ui.words.reasons import explain

for module in pkgutil.walk_packages(pear_uno.__path__, "pear_uno."):
    if module.name.endswith(("reasons", "illegal")):
        importlib.import_module(module.name)
KINDS = Reason.__subclasses__()


def values_of(info):
    match info:
        case inspect.StructType(cls=kind) if kind is Reason:
            return st.just(MoveForged())
        case inspect.StructType(cls=kind, fields=fields):
            return st.builds(kind, *(values_of(field.type) for field in fields))
        case inspect.UnionType(types=types):
            return st.one_of(*map(values_of, types))
        case inspect.LiteralType(values=values):
            return st.sampled_from(values)
        case inspect.VarTupleType(item_type=item):
            return st.lists(values_of(item), min_size=1, max_size=3).map(tuple)
        case inspect.StrType():
            return st.sampled_from(list(COLOUR))  # A card's code will do for any other text too.
    simple = {inspect.NoneType: st.none(), inspect.BoolType: st.booleans()}
    return simple.get(type(info), st.integers(0, 3))


def test_no_two_reasons_share_a_code():
    assert len({kind.__name__ for kind in KINDS}) == len(KINDS)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
@settings(max_examples=8)
@given(data=st.data())
def test_a_reason_has_a_whole_sentence(kind, data):
    sentence = explain(data.draw(values_of(inspect.type_info(kind))))
    assert sentence and "{" not in sentence
