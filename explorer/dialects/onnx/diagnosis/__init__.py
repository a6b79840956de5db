"""What can be wrong with an ONNX model, beyond what its reader and type inference find."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.dialects.onnx.diagnosis.arguments import argument_problems
from explorer.dialects.onnx.diagnosis.attributes import attribute_problems
from explorer.dialects.onnx.diagnosis.control_flow import control_flow_problems
from explorer.dialects.onnx.diagnosis.data import data_problems
from explorer.dialects.onnx.diagnosis.declarations import declaration_problems
from explorer.dialects.onnx.diagnosis.operators import arity_problems, unknown_operators
from explorer.dialects.onnx.diagnosis.opsets import opset_problems
from explorer.dialects.onnx.diagnosis.survey import Survey
from explorer.ir import Diagnostic, Module

_CHECKS = (
    declaration_problems,
    opset_problems,
    unknown_operators,
    arity_problems,
    attribute_problems,
    argument_problems,
    control_flow_problems,
    data_problems,
)


def model_problems(module: Module) -> Iterator[Diagnostic]:
    """What is wrong with a model whose IR is well formed. The caller adds the call paths."""
    survey = Survey(module)
    for check in _CHECKS:
        yield from check(survey)
