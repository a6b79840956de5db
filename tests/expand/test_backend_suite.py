"""ONNX's node tests: valid models get no errors, and expanded operators give their answers."""

import onnx
from onnx.reference import ReferenceEvaluator

import explorer
from explorer.ir.verifier import verify
from tests.support.backend import backend_cases, passes, sample


def errors(program):
    return [str(each) for each in program.diagnostics if each.severity == "error"]


def reference_passes(case, model):
    return passes(case, lambda inputs: ReferenceEvaluator(model).run(None, inputs))


def twin_passes(twin):
    try:
        return reference_passes(twin, twin.model)
    except Exception:  # the reference evaluator lacks a kernel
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
    chosen = sample(twins, 40)
    judged = [name for name in chosen if any(map(twin_passes, twins[name]))]
    failed = []
    for name in judged:
        case = cases[name]
        program = explorer.load(case.model, inline=True, expand=True)
        flat = program.to_onnx()
        onnx.checker.check_model(flat)
        assert program.steps[0].kind == "expand" and not flat.functions, name
        assert [step.caption for step in program.steps if step.refused] == [], name
        assert verify(program.module) == [] and errors(program) == [], name
        if not (reference_passes(case, flat) and passes(case, program.run)):
            failed.append(name)
    print(f"{len(judged) - len(failed)} of {len(judged)} pass; {len(chosen)} have a twin")
    assert failed == []
    assert len(judged) > len(chosen) / 2
