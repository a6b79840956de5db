"""Whatever is done to a model, loading it and working on it raise nothing but ExplorerError."""

import contextlib
import json
import os
import random

import onnx
import pytest
from google.protobuf.message import Message

import explorer
from explorer.ir.verifier import verify
from explorer.views.importing.import_walk import ImportWalk
from tests.support.cases import case_files
from tests.support.models import onnx_model
from tests.support.mutation import mutated

pytestmark = pytest.mark.filterwarnings("ignore:save", "ignore:the model states no")

TEXTS = [p.read_text() for p in case_files("onnx/valid", "onnx/broken") if p.suffix == ".onnxtxt"]
NUMBERS = [0, 1, 2, 3, 5, 7, 11, 13, 20, 99, -1, 2**31 - 1]
WORDS = ["", "ai.onnx", "If", "Loop", "Scan", "Constant", "Gelu", "Softmax", "Range", "a\nb", "::"]


def messages_in(message):
    yield message
    for field, value in message.ListFields():
        if field.message_type is not None:
            for inner in [value] if isinstance(value, Message) else value:
                yield from messages_in(inner)


def change_a_field(model, chance):
    everything = list(messages_in(model))
    message = chance.choice(everything)
    present = [field for field, _ in message.ListFields()]
    field = chance.choice(
        present if present and chance.random() < 0.7 else message.DESCRIPTOR.fields
    )
    value = getattr(message, field.name)
    if chance.random() < 0.2:
        return message.ClearField(field.name)
    if field.message_type is not None:
        like = [each for each in everything if each.DESCRIPTOR is field.message_type]
        data = chance.choice(like).SerializeToString() if like else b""
        target = value if isinstance(value, Message) else value.add()
        target.SetInParent()
        return target.MergeFromString(data)
    names = [
        name for each in everything for name in getattr(each, "output", ()) if type(name) is str
    ]
    choices = {field.TYPE_STRING: WORDS + names, field.TYPE_BYTES: [b"", b"\xff", bytes(8)]}
    new = chance.choice(choices.get(field.type, NUMBERS))
    with contextlib.suppress(ValueError):  # out of the field's range
        if isinstance(value, str | bytes | int | float):
            setattr(message, field.name, new)
        elif value and chance.random() < 0.5:
            value[chance.randrange(len(value))] = new
        else:
            value.append(new)
    return None


def mutant(kind, chance):
    text = chance.choice(TEXTS)
    if kind == "text":
        return mutated(text, chance).encode()
    model = onnx.parser.parse_model(text)
    if kind in ("textproto", "json"):
        written = onnx.serialization.registry.get(kind).serialize_proto(model)
        return mutated(written.decode(), chance).encode()
    if kind == "fields":
        for _ in range(chance.randint(1, 4)):
            change_a_field(model, chance)
        return model.SerializeToString()
    data = bytearray(model.SerializeToString())
    for _ in range(chance.randint(1, 2)):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def exercise(data, folder):
    """Did it load?"""
    try:
        program = explorer.load(data)
    except explorer.ExplorerError:
        return False
    text, found = str(program), program.diagnostics
    if verify(program.module):
        assert any(each.severity == "error" for each in found)
    walk = ImportWalk(program.module, found)
    json.dumps([walk.frame(index) for index in range(len(walk))])
    with contextlib.suppress(explorer.ExplorerError):
        program.save(folder / "same.onnx")
    program.inline(expand=True).remove_dead_functions()
    assert str(program) and all(str(each) for each in program.diagnostics)
    with contextlib.suppress(explorer.ExplorerError):
        program.save(folder / "flat.onnx")
    assert str(program.seek(0)) == text
    return True


@pytest.mark.parametrize("kind", ["text", "textproto", "json", "fields", "bytes"])
def test_mutants_raise_nothing_but_explorer_errors(kind, tmp_path):
    seeds = range(int(os.environ.get("MUTANTS", 200)))
    loaded = sum(exercise(mutant(kind, random.Random(seed)), tmp_path) for seed in seeds)
    assert loaded > 30


def test_a_default_tensor_that_is_a_reference_raises_nothing(tmp_path):
    model = onnx_model(
        "g () => (float y) { y = lib.f () }",
        "f <t: tensor = float {1}> () => (y) { y = Constant <value: tensor = @t> () }",
    )
    model.functions[0].attribute_proto[0].ref_attr_name = "t"
    assert exercise(model.SerializeToString(), tmp_path)
