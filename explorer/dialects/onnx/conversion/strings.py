"""Mending strings that are not UTF-8, which protobuf would otherwise hand us as bytes."""

from __future__ import annotations

import functools
from itertools import chain

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError, Message
from onnx import ModelProto

from explorer.dialects.onnx.protos import without

_CONTENTS = ("node", "input", "output", "value_info", "sparse_initializer")


def with_valid_strings(model: ModelProto) -> ModelProto:
    """`model` if all is well; else a copy in which each bad byte is spelt like `\\xff`."""
    if _is_valid(model):
        return model
    copy = ModelProto()
    copy.CopyFrom(model)
    pending: list[Message] = [copy]
    while pending:
        message = pending.pop()
        for field, value in message.ListFields():
            if field.message_type is not None:
                pending += [value] if isinstance(value, Message) else value
            elif field.type == field.TYPE_STRING and isinstance(value, str | bytes):
                setattr(message, field.name, _text(value))
            elif field.type == field.TYPE_STRING:
                value[:] = [_text(item) for item in value]
    return copy


def _text(value: str | bytes) -> str:
    return value if isinstance(value, str) else value.decode(errors="backslashreplace")


def _is_valid(model: ModelProto) -> bool:
    """Has protobuf look, part by part and around the weights, which is far quicker than a walk."""
    graph = model.graph
    for tensor in graph.initializer:
        entries = (*tensor.external_data, *tensor.metadata_props)
        texts = [tensor.name, tensor.doc_string, *(s for e in entries for s in (e.key, e.value))]
        if not all(isinstance(text, str) for text in texts):
            return False
    try:
        shells = without(model, "graph", "functions"), without(graph, "initializer", *_CONTENTS)
        for part in chain(shells, model.functions, *(getattr(graph, name) for name in _CONTENTS)):
            _strict(part.DESCRIPTOR.full_name).FromString(part.SerializeToString())
    except (DecodeError, ValueError):
        return False
    return True


@functools.cache
def _strict(name: str) -> type[Message]:
    """The twin of one of ONNX's messages in proto3, whose parser insists on UTF-8."""
    file = descriptor_pb2.FileDescriptorProto.FromString(ModelProto.DESCRIPTOR.file.serialized_pb)
    file.syntax = "proto3"
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName(name))
