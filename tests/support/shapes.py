"""Small ONNX models from text, and onnxruntime as the judge of inferred shapes."""

import onnx

import explorer
from explorer.analysis.inference import infer
from explorer.ir import Op
from explorer.ir.verifier import verify
from explorer.shapes.sizes import is_computed
from tests.support.onnx_oracle import run_onnxruntime

IMPORTS = 'opset_import: ["" : 18, "lib" : 1]'


def model(main, *functions, **options):
    header = f'<domain: "lib", {IMPORTS}>\n'
    text = "\n".join([f"<ir_version: 10, {IMPORTS}>", main, *(header + f for f in functions)])
    return explorer.load(onnx.parser.parse_model(text), **options)


def value(program, name):
    values = (v for op in program.module.walk() for v in defined_by(op))
    return next(v for v in values if v.name == name)


def defined_by(op: Op):
    return [*op.results, *(a for r in op.regions for block in r.blocks for a in block.args)]


def type_of(program, name, **fixed):
    inferred = infer(program.module, **fixed)
    assert not inferred.conflicts
    return str(inferred.type_of(value(program, name)))


def refusals(program):
    return [step.refused for step in program.steps if step.refused]


def assert_steps_are_sound(program, original_text):
    for position in range(len(program.steps), -1, -1):
        program.seek(position)
        assert verify(program.module) == []
    assert str(program) == original_text
    program.seek(len(program.steps))


def assert_agrees_with_a_run(proto, inputs):
    """Every type that the main graph states holds in onnxruntime, with one size for each symbol."""
    stated = {info.name: info for info in (*proto.graph.output, *proto.graph.value_info)}
    bare = onnx.ModelProto()
    bare.CopyFrom(proto)
    del bare.graph.output[:], bare.graph.value_info[:]
    bare.graph.output.extend(onnx.ValueInfoProto(name=name) for name in stated)
    arrays = inputs | run_onnxruntime(bare, inputs)
    symbols, formulas = {}, []
    for info in (*(i for i in proto.graph.input if i.name in inputs), *stated.values()):
        array, type = arrays[info.name], info.type.tensor_type
        assert onnx.helper.tensor_dtype_to_np_dtype(type.elem_type) == array.dtype, info.name
        assert type.HasField("shape"), info.name
        for dim, size in zip(type.shape.dim, array.shape, strict=True):
            if is_computed(dim.dim_param):
                formulas.append((dim.dim_param, size, info.name))
            elif dim.dim_param:
                assert symbols.setdefault(dim.dim_param, size) == size, info.name
            elif dim.HasField("dim_value"):
                assert dim.dim_value == size, info.name
    for formula, size, name in formulas:
        assert eval(formula, dict(symbols)) == size, (name, formula)
