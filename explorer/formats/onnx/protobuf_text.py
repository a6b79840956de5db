"""A `ModelProto` in protobuf's own text form or in JSON, as `onnx.save` writes them."""

from __future__ import annotations

import json
import re

import onnx
from google.protobuf import json_format, text_format

from explorer.formats.onnx.reader import import_checked
from explorer.formats.source import Source
from explorer.ir import ExplorerError, Location, Module, ParseError

_LONGEST_CAUSE = 200
_PREAMBLE = re.compile(r"^\d+:\d+ : ('.*?': )?|^(Failed to parse \w+ field: )+", re.DOTALL)


def read_textproto(source: Source) -> Module:
    return _read(source, "textproto", "protobuf's text form")


def read_json(source: Source) -> Module:
    return _read(source, "json", "JSON")


def _read(source: Source, format: str, form: str) -> Module:
    failure = f"{source.name or 'the text'} is not an ONNX model in {form}"
    try:
        model = onnx.load_model_from_string(source.text, format)
    except (text_format.ParseError, json_format.ParseError, ValueError) as error:
        if isinstance(syntax := error.__cause__, json.JSONDecodeError):
            place = Location(source.name, syntax.lineno, syntax.colno)
            raise ParseError(f"this is not JSON: {syntax.msg}", place, source.text) from None
        cause = _PREAMBLE.sub("", str(error)).partition("\n")[0][:_LONGEST_CAUSE]
        if isinstance(error, text_format.ParseError) and error.GetLine():
            place = Location(source.name, error.GetLine() or 1, error.GetColumn() or 1)
            cause = f"this is not an ONNX model in {form}: {cause}"
            raise ParseError(cause, place, source.text) from None
        raise ExplorerError(f"{failure}: {cause}") from None
    except RecursionError:
        raise ExplorerError(f"{failure}: it is nested too deeply") from None
    return import_checked(model, source)
