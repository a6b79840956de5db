"""A constant must fit its type. mlir-opt is the judge."""

import re
import subprocess

import pytest

import explorer
from explorer.extend import Literal, literal_misfit
from explorer.formats.mlir import write
from explorer.syntax.types import simple_type
from tests.support.mlir_oracle import read
from tests.support.tools import require_tool

SCALARS = "-129 -128 200 255 256 -1 2 0xFF 0x100 -0x81 0x1FFFF 1.5 true 9223372036854775808"
DENSE = [
    *("", "1", "1.0", "-1", "200", "300", "true", "0x7FC00000", '"0x0100"', '"0x01000200"', "[]"),
    *("[1]", "[1, 2]", "[1.0, 2]", "[1, 2, 3, 4]", "[[1, 2], [3, 4]]", "[[1, 2, 3], [4]]"),
]
TYPES = ("2xi8", "2xui8", "2xsi8", "2xi16", "2x2xi8", "2xf32", "0xi8", "i8", "?xi8")
CONSTANTS = [
    *(f"{text} : {type}" for text in SCALARS.split()[:-2] for type in ("i1", "i8", "f16")),
    *(f"{SCALARS.split()[-1]} : {type}" for type in ("i64", "index")),
    *(f"dense<{text}> : tensor<{type}>" for text in DENSE for type in TYPES),
    *(f"sparse<[[{at}]], [{n}]> : tensor<2xi8>" for at, n in ((1, 1), (2, 1), (1, 300))),
    *("1 : tensor<2xi8>", "dense<1> : i8", "dense<[1, 2]> : vector<3xi8>"),
]


def test_we_reject_what_mlir_opt_rejects():
    texts = [f"%a = arith.constant {constant}\n" for constant in CONSTANTS]
    command = [require_tool("mlir-opt-22"), "--split-input-file"]
    done = subprocess.run(
        command, input="// -----\n".join(texts), capture_output=True, text=True, check=False
    )
    rejected = set(re.findall(r"^%a = arith.constant (.*)", done.stderr, re.MULTILINE))
    assert len(rejected) > 100
    assert {c for c, text in zip(CONSTANTS, texts) if read(text).faults} == rejected


def returning(constant):
    type = constant.rpartition(": ")[2]
    body = f"%k = arith.constant {constant}\nreturn %k : {type}"
    return explorer.parse(f"func.func @main() -> {type} {{\n{body}\n}}")


def test_one_that_does_not_fit_neither_runs_nor_saves():
    program = returning("10000 : i8")
    assert "`10000` does not fit in i8" in program.diagnostics[0].message
    for action in (program.run, lambda: write(program.module)):
        with pytest.raises(explorer.ExplorerError, match="does not fit"):
            action()


@pytest.mark.parametrize(
    ("constant", "value"),
    [
        ("200 : i8", -56),
        ("-1 : i1", True),
        ("16777217.0 : f32", 16777216.0),
        ("0.1 : f16", 0.0999755859375),
        ("0.1 : bf16", 0.10009765625),
        ("0xFFFFFFFF : i32", -1),
        ("dense<[200, 7]> : tensor<2xi8>", [-56, 7]),
        ("dense<200> : tensor<2xui8>", [200, 200]),
    ],
)
def test_the_attribute_agrees_with_the_run(constant, value):
    program = returning(constant)
    (result,) = program.run()
    assert program.find("constant")[0].attribute("value") == value
    assert (result.tolist() if isinstance(value, list) else result) == value


@pytest.mark.parametrize(
    ("value", "type", "text"),
    [
        (10000, "i8", "16"),
        ([1, 2, 3, 4], "tensor<2x2xi8>", "dense<[[1, 2], [3, 4]]>"),
        ([7], "tensor<3xi8>", "dense<7>"),
        ([], "tensor<0x2xi8>", "dense<>"),
    ],
)
def test_a_pass_makes_only_constants_that_fit(value, type, text):
    literal = Literal.of(value, simple_type(type))
    assert (literal.text, literal_misfit(literal)) == (text, None)
    with pytest.raises(explorer.ExplorerError, match="no constant of the type"):
        Literal.of([1, 2, 3], simple_type("tensor<2xi8>"))


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("%a = stablehlo.constant dense<[1, 2, 3]> : tensor<2xi32>", "error"),
        ('memref.global "private" @g : memref<2xi8> = dense<[1, 300]>', "error"),
        ('%a = "x.y"() {value = 300 : i8} : () -> i8', "error"),
        ("%a = x.constant 300 : i8", "warning"),
    ],
)
def test_the_constants_of_other_dialects(text, severity):
    assert [problem.severity for problem in read(text).problems] == [severity]
    assert read(text.replace("300", "30").replace(", 3]", "]")).problems == []


@pytest.mark.parametrize(
    ("constant", "value"),
    [
        ("sparse<[[0, 1]], [7]> : tensor<2x2xi32>", [0, 7, 0, 0]),
        ("dense_resource<blob> : tensor<2xi32>", [1, 2]),
        ("dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>", [1 + 2j, 1 + 2j]),
        ('dense<"0x01"> : tensor<2xi1>', [True, False]),
        ("0.3 : f8E4M3FN", 0.3125),
    ],
)
def test_the_attribute_of_a_rare_constant_is_what_a_run_gives(constant, value):
    resources = '{-# dialect_resources: { builtin: { blob: "0x040000000100000002000000" } } #-}'
    program = explorer.parse(f"%a = arith.constant {constant}\n{resources}")
    assert program.copy().find("constant")[0].attribute("value") == value
