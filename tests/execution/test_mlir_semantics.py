"""Arithmetic, bit for bit as mlir-runner computes it, and control flow."""

import random
import subprocess

import numpy as np
import pytest

import explorer
from explorer.dialects import arith
from tests.support.tools import require_tool

WIDTHS = (1, 7, 8, 16, 32, 33, 64)
FLOATS = {"f32": np.float32, "f64": np.float64}
LOWERING = ["--arith-expand", "--convert-to-llvm", "--reconcile-unrealized-casts"]
SPECIAL = (0.0, -0.0, 1.0, 0.1, -2.5, 1e30, 1e-42, np.inf, -np.inf, np.nan)


def integer(chance, width):
    half = 1 << width - 1
    number = chance.choice([0, 1, 2, -1, -3, half - 1, -half, chance.getrandbits(width)])
    return (number + half) % (2 * half) - half


def constants(chance, type):
    if type in FLOATS:
        numbers = [
            chance.choice([*SPECIAL, *(chance.uniform(-99, 99) for _ in range(6))]) for _ in "ab"
        ]
        texts = [f"0x{FLOATS[type](n).tobytes()[::-1].hex()}" for n in numbers]
    else:
        texts = [integer(chance, int(type[1:])) for _ in "ab"]
    return "".join(f"%{n} = arith.constant {text} : {type}\n" for n, text in zip("ab", texts))


def computations(chance):
    """An operand type, code that computes %r from %a and %b, and the type of %r."""
    for width in WIDTHS:
        t, f = f"i{width}", chance.choice(list(FLOATS))
        for kind in arith.INTEGER_BINARY:
            yield t, f"%r = {kind.name} %a, %b : {t}", t
        for predicate in arith.PREDICATES[arith.CMPI]:
            yield t, f"%r = arith.cmpi {predicate}, %a, %b : {t}", "i1"
        for name in ("mulsi", "mului"):
            yield t, f"%l, %r = arith.{name}_extended %a, %b : {t}", t
        yield t, f"%l, %r = arith.addui_extended %a, %b : {t}, i1", "i1"
        for name in ("sitofp", "uitofp"):
            yield t, f"%r = arith.{name} %a : {t} to {f}", f
        for name in ("fptosi", "fptoui"):
            yield f, f"%r = arith.{name} %a : {f} to {t}", t
        for name in ("index_cast", "index_castui"):
            yield (
                t,
                f"%i = arith.{name} %a : {t} to index\n%r = arith.{name} %i : index to i64",
                "i64",
            )
        for name in ("extsi", "extui") if width < 64 else ():
            yield t, f"%r = arith.{name} %a : {t} to i64", "i64"
            yield "i64", f"%r = arith.trunci %a : i64 to {t}", t
    for f in FLOATS:
        for kind in arith.FLOAT_BINARY:
            if "num" not in kind.name:  # these may give either zero
                yield f, f"%r = {kind.name} %a, %b : {f}", f
        for predicate in arith.PREDICATES[arith.CMPF]:
            yield f, f"%r = arith.cmpf {predicate}, %a, %b : {f}", "i1"
        yield f, f"%c = arith.cmpf olt, %a, %b : {f}\n%r = arith.select %c, %a, %b : {f}", f
        yield f, f"%r = arith.negf %a : {f}", f
    yield "f64", "%r = arith.truncf %a : f64 to f32", "f32"
    yield "f32", "%r = arith.extf %a : f32 to f64", "f64"


def as_i64(type):
    """Code that returns the bits of %r, with all NaNs made one."""
    bits = f"i{type[1:]}"
    code, name = "", "%r"
    if type in FLOATS:
        code = f"""%nan = arith.cmpf uno, %r, %r : {type}
            %raw = arith.bitcast %r : {type} to {bits}
            %ones = arith.constant -1 : {bits}
            %bits = arith.select %nan, %ones, %raw : {bits}\n"""
        name = "%bits"
    if bits != "i64":
        code, name = f"{code}%wide = arith.extui {name} : {bits} to i64\n", "%wide"
    return f"{code}return {name} : i64"


def is_defined(code, operands):
    """The least number divided by -1 overflows, which may trap."""
    return not (
        "si " in code and ("div" in code or "rem" in code) and "%b = arith.constant -1 " in operands
    )


@pytest.mark.parametrize("seed", range(3))
def test_arithmetic_as_mlir_runner(seed):
    opt, runner = require_tool("mlir-opt-22"), require_tool("mlir-runner-22")
    chance, functions = random.Random(seed), []
    for operand, code, result in computations(chance):
        if is_defined(code, operands := constants(chance, operand)):
            body = f"{operands}{code}\n{as_i64(result)}"
            functions.append(f"func.func @f{len(functions)}() -> i64 {{\n{body}\n}}\n")
    program, answers = explorer.parse("".join(functions)), {}
    for index in range(len(functions)):
        try:
            [answers[index]] = program.run(entry=f"f{index}")
        except explorer.ExplorerError as error:
            assert "defined" in str(error) or "by zero" in str(error)
    assert len(answers) > 0.8 * len(functions)

    # The runner prints one number: that of the last function which disagrees with us.
    main = "%w = arith.constant -1 : i64\n"
    wrong = "%w"
    for i, answer in answers.items():
        main += f"""%r{i} = func.call @f{i}() : () -> i64
            %a{i} = arith.constant {answer} : i64
            %n{i} = arith.constant {i} : i64
            %c{i} = arith.cmpi eq, %r{i}, %a{i} : i64
            %w{i} = arith.select %c{i}, {wrong}, %n{i} : i64\n"""
        wrong = f"%w{i}"
    text = "".join(functions[index] for index in answers)
    text += f"func.func @main() -> i64 {{\n{main}return {wrong} : i64\n}}"
    lowered = subprocess.check_output([opt, *LOWERING], input=text, text=True)
    command = [runner, "-e", "main", "--entry-point-result=i64"]
    culprit = int(subprocess.check_output(command, input=lowered, text=True))
    assert culprit == -1, f"{functions[culprit]} gives us {answers[culprit]}"


def result_of(code, type):
    return explorer.parse(f"func.func @main() -> {type} {{\n{code}\nreturn %r : {type}\n}}").run()[
        0
    ]


def binary(op, a, b, type):
    return f"""%a = arith.constant {a} : {type}
        %b = arith.constant {b} : {type}
        %r = {op} %a, %b : {type}"""


@pytest.mark.parametrize(
    ("op", "a", "b", "type", "expected"),
    [
        ("addf", "2048.0", "1.0", "f16", 2048),
        ("addf", "256.0", "1.0", "bf16", 256),
        ("maxnumf", "0x7FC00000", "1.0", "f32", 1),
        ("minnumf", "2.0", "0x7FC00000", "f32", 2),
        ("muli", 2**100, 2**27, "i128", -(2**127)),
        ("addi", "dense<[127, 1]>", "dense<1>", "tensor<2xi8>", [-128, 2]),
        ("divui", "dense<[-1, 6]>", "dense<2>", "vector<2xi7>", [63, 3]),
        ("xori", "dense<[true, false]>", "dense<true>", "vector<2xi1>", [False, True]),
        ("divf", "dense<[[1.0], [-1.0]]>", "dense<0.0>", "tensor<2x1xf32>", [[np.inf], [-np.inf]]),
    ],
)
def test_other_widths_and_tensors(op, a, b, type, expected):
    assert np.asarray(result_of(binary(f"arith.{op}", a, b, type), type)).tolist() == expected


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("to_nearest_even", -2048),
        ("to_nearest_away", -2050),
        ("downward", -2050),
        ("upward", -2048),
    ],
)
def test_rounding_modes(mode, expected):
    code = f"%a = arith.constant -2049.0 : f32\n%r = arith.truncf %a {mode} : f32 to f16"
    assert result_of(code, "f16") == expected


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (binary("arith.divsi", 1, 0, "i32"), "divides 1 by zero"),
        (binary("arith.shli", 1, 32, "i32"), "no defined result"),
        (
            '%r = arith.constant 0 : i32\n%no = arith.constant false\ncf.assert %no, "too big"',
            "assertion fails: too big",
        ),
        (
            "%r = arith.constant 0 : i32\n%n = arith.constant 4 : i32\n"
            "scf.for %i = %r to %n step %r : i32 {\n}",
            "step must be positive",
        ),
    ],
)
def test_what_has_no_result_stops_the_run(code, words):
    with pytest.raises(explorer.ExplorerError, match=words):
        result_of(code, "i32")


@pytest.mark.parametrize(("reading", "expected"), [("", 0), ("unsigned", 4)])
def test_loop_bounds_are_signed_unless_said_otherwise(reading, expected):
    code = f"""%zero = arith.constant 0 : i8
        %one = arith.constant 1 : i8
        %step = arith.constant 50 : i8
        %end = arith.constant 200 : i8
        %r = scf.for {reading} %i = %zero to %end step %step iter_args(%n = %zero) -> i8 : i8 {{
          %m = arith.addi %n, %one : i8
          scf.yield %m : i8
        }}"""
    assert result_of(code, "i8") == expected
