"""`explorer.extend` is enough to write a dialect with."""

import ast
import inspect
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import explorer
from explorer import extend
from explorer.dialects import toy


def test_toy_uses_only_the_public_interface():
    for node in ast.walk(ast.parse(inspect.getsource(toy))):
        if isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= {"numpy", *sys.stdlib_module_names}
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("explorer"):
            for alias in node.names:
                assert alias.name in extend.__all__
                assert getattr(extend, alias.name) is getattr(toy, alias.name)


def test_all_that_is_exported_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    assert set(extend.__all__) <= set(re.findall(r"\w+", code))


class ProductShapes(extend.Inference):
    def result_types(self, op, operands):
        (rows, inner), (other_inner, columns) = (type.shape for type in operands)
        if inner != other_inner:
            raise extend.InferenceError(f"{inner} columns meet {other_inner} rows")
        return [extend.TensorType("f64", (rows, columns))]


class ProductValues(extend.Evaluation):
    def evaluate(self, op, operands, context):
        return [operands[0] @ operands[1]]


def program_with(op):
    return explorer.parse(f"""
        !any = tensor<*xf64>
        toy.func private @gram(%a: !any) -> !any {{
          %t = toy.transpose(%a : !any) to !any
          %p = {op} : (!any, !any) -> !any
          toy.return %p : !any
        }}
        toy.func @main(%x: tensor<2x3xf64>) -> !any {{
          %g = toy.generic_call @gram(%x) : (tensor<2x3xf64>) -> !any
          toy.return %g : !any
        }}""")


@pytest.mark.parametrize("custom", [False, True])
def test_an_outside_dialect_parses_inlines_infers_and_runs(custom):
    dialect = f"matrices{custom:d}"
    kind = extend.OpKind(dialect, f"{dialect}.product")
    syntax = extend.Syntax({kind: extend.PlainForm(operands=2)} if custom else [kind])
    extend.register(dialect, syntax, ProductShapes(), ProductValues(), extend.Inlining())

    program = program_with(f"{kind.name} %a, %t" if custom else f'"{kind.name}"(%a, %t)')
    program.inline().remove_dead_functions().infer_shapes()
    assert program.find("product")[0].results[0].type.shape == (2, 2)
    assert (f'"{kind.name}"' in str(program)) != custom
    x = np.arange(6.0).reshape(2, 3)
    np.testing.assert_array_equal(explorer.parse(str(program)).run([x])[0], x @ x.T)


def test_a_dialect_must_opt_in_to_inlining():
    extend.register("shy", extend.Syntax([extend.OpKind("shy", "shy.op")]))
    program = program_with('"shy.op"(%a, %t)').inline()
    assert "has not opted in" in program.steps[0].refused
    with pytest.raises(explorer.ExplorerError, match="only the generic form"):
        program_with("shy.op %a, %t")
