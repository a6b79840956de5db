"""ONNX's node tests: valid models get no errors, and expanded operators give their answers."""

import contextlib

import onnx
from onnx.reference import ReferenceEvaluator

import explorer
from explorer.ir.verifier import verify
from tests.support.backend import backend_cases, passes, sample
from tests.support.onnx_oracle import run_onnxruntime


def errors(program):
    return [str(each) for each in program.diagnostics if each.severity == "error"]


def another_runtime_passes(case, model):
    """Each lacks some kernels, and onnx.reference gets Loop's scalar outputs wrong."""
    for run in (
        lambda inputs: ReferenceEvaluator(model).run(None, inputs),
        lambda inputs: run_onnxruntime(model, inputs).values(),
    ):
        with contextlib.suppress(Exception):
            if passes(case, run):
                return True
    return False


def test_valid_models_get_no_errors():
    cases = backend_cases()
    found = {name: errors(explorer.load(cases[name].model)) for name in sample(cases, 300)}
    assert {name: each for name, each in found.items() if each} == {}


def test_expanded_operators_pass_wherever_their_expanded_twins_do():
    cases, twins = backend_cases(), {}
    for name, case in cases.items():
        if (original := name.partition("_expanded")[0]) != name and original in cases:
            twins.setdefault(original, []).append(case)
    # We keep a model's opset. A twin for a later one counts only if there is no other.
    for name, each in twins.items():
        twins[name] = [twin for twin in each if twin.name.endswith("_expanded")] or each
    chosen = sample(twins, 40)
    judged = [
        name for name in chosen if any(another_runtime_passes(t, t.model) for t in twins[name])
    ]
    failed = []
    for name in judged:
        case = cases[name]
        program = explorer.load(case.model, inline=True, expand=True)
        flat = program.to_onnx()
        onnx.checker.check_model(flat)
        assert program.steps[0].kind == "expand" and not flat.functions, name
        assert all("came from" in step.refused for step in program.steps if step.refused), name
        assert verify(program.module) == [] and errors(program) == [], name
        we_run_it = any(passes(twin, explorer.load(twin.model).run) for twin in twins[name])
        if not another_runtime_passes(case, flat) or passes(case, program.run) < we_run_it:
            failed.append(name)
    print(f"{len(judged) - len(failed)} of {len(judged)} pass; {len(chosen)} have a twin")
    assert not failed, " ".join(failed)
    assert len(judged) > len(chosen) / 2
