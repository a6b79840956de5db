"""What we read and write again is the same program to mlir-opt, and stays valid when inlined."""

from pathlib import Path

import pytest

import explorer
from explorer.formats.mlir import write
from explorer.ir.verifier import verify
from explorer.syntax.lines import module_text
from tests.support.cases import answers, case_files, each_case
from tests.support.mlir_oracle import LOWER, after, mlir_opt, mlir_result, named, read

PROGRAMS = Path(__file__).parent / "programs"
FILES = [*case_files("mlir/valid"), *sorted(PROGRAMS.iterdir())]
GENERIC, LOCATIONS = "--mlir-print-op-generic", "--mlir-print-debuginfo"


def check(text):
    module = read(text)
    assert module.problems == []
    written = write(module)
    assert mlir_opt(written) == mlir_opt(text)
    assert write(read(written)) == written

    timeline = after(module)
    assert verify(module) == []
    mlir_opt(write(module))
    assert read(write(module)).problems == []
    timeline.seek(0)
    assert write(module) == written


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_as_written(path):
    check(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("flags", [[LOCATIONS], [GENERIC, LOCATIONS]], ids=["custom", "generic"])
@pytest.mark.parametrize("path", sorted(PROGRAMS.iterdir()), ids=lambda path: path.stem)
def test_as_mlir_opt_prints_it(path, flags):
    check(mlir_opt(path.read_text(encoding="utf-8"), *flags))


@pytest.mark.parametrize(
    ("name", "passes"),
    [
        ("loops", ["--lower-affine", "--scf-forall-to-for", "--convert-vector-to-scf"]),
        ("loops", ["--lower-affine", "--expand-strided-metadata", *LOWER]),
        (
            "tensors",
            [
                "--one-shot-bufferize=bufferize-function-boundaries",
                "--convert-linalg-to-affine-loops",
            ],
        ),
        ("tensors", ["--linalg-generalize-named-ops", "--mlir-print-local-scope"]),
        ("targets", ["--gpu-kernel-outlining", "--async-to-async-runtime"]),
    ],
)
def test_lowered(name, passes):
    check(mlir_opt((PROGRAMS / f"{name}.mlir").read_text(), *passes))


def test_stated_locations_survive():
    flags = (GENERIC, LOCATIONS, "--mlir-print-local-scope")
    text = mlir_opt((PROGRAMS / "unregistered.mlir").read_text(), LOCATIONS)
    assert mlir_opt(write(read(text)), *flags) == mlir_opt(text, *flags)


@each_case("mlir/valid")
def test_generic_and_custom_form_give_the_same_ops(path):
    custom, generic = (read(mlir_opt(path.read_text(), *flags)) for flags in ([], [GENERIC]))
    assert [(op.kind, set(op.attrs), op.refs) for op in custom.walk()] == [
        (op.kind, set(op.attrs), op.refs) for op in generic.walk()
    ]


@each_case("mlir/valid")
def test_passes_keep_the_result_and_leave_no_more_than_mlir_opt(path):
    module, expected = read(path.read_text()), answers(path)
    after(module)
    assert mlir_result(write(module)) == expected["result"]
    assert mlir_opt(module_text(module)) == mlir_opt(write(module))
    if "recursion" not in path.stem:
        assert len(named(module, "func.call")) <= expected["calls_left"]
        assert {f.symbol for f in module.functions} <= set(expected["functions_left"])


def test_a_module_with_nothing_left_loads_again(tmp_path):
    program = explorer.parse("func.func private @f() { return }").remove_dead_functions()
    program.save(tmp_path / "empty.mlir")
    assert explorer.load(tmp_path / "empty.mlir").module.functions == []
