"""Models of one node, with random attributes, shapes, types and opsets, for two runtimes to run."""

import functools

import ml_dtypes
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from explorer.dialects.onnx.evaluation.trust import NEWEST_SAMPLED_OPSET
from tests.support.operator_samples import arithmetic, conversion, layers, movement  # noqa: F401
from tests.support.operator_samples.dice import MAKERS, Dice

OLDEST_OPSET = 7
EXTREMES = [np.nan, np.inf, -np.inf, 1e-40, -0.0, 0.0, 0.5, -1.0, 1e4, -1e4, 1e20, -1e20]


def sample(name, seed):
    """A model and its inputs. It may well be one that onnxruntime does not take."""
    d = Dice(f"{name}{seed}")
    d.name, d.opset = name, d.choice(_opsets()[name])
    schema = onnx.defs.get_schema(name, d.opset)
    operands, attributes, results = MAKERS[name](d)
    while operands[-1] is None:
        operands.pop()
    operands = [x if x is None or isinstance(x, list) else np.array(x) for x in operands]
    with np.errstate(all="ignore"):
        if not d.keeps_types:
            _retype(d, schema, operands)
        if d.random() < 0.4:
            _add_extremes(d, operands)
    attributes = {key: value for key, value in attributes.items() if key in schema.attributes}
    return _model(name, d.opset, operands, attributes, results)


@functools.cache
def _opsets():
    opsets = {}
    for schema in onnx.defs.get_all_schemas_with_history():
        if not (schema.domain or schema.deprecated or schema.since_version > NEWEST_SAMPLED_OPSET):
            opsets.setdefault(schema.name, set()).add(max(schema.since_version, OLDEST_OPSET))
    return {name: sorted(each) for name, each in opsets.items()}


def _retype(d, schema, operands):
    """Makers give f32. In half of the samples, that becomes another type that the schema allows."""
    allowed = {each.type_param_str: each.allowed_type_strs for each in schema.type_constraints}
    formals = [schema.inputs[min(i, len(schema.inputs) - 1)] for i in range(len(operands))]
    floats = [i for i, x in enumerate(operands) if x is not None and x.dtype == np.float32]
    choices = {i: allowed.get(formals[i].type_str, [formals[i].type_str]) for i in floats}
    if not floats or ("tensor(float)" in choices[floats[0]] and d.flip()):
        return
    names = (text for text in choices[floats[0]] if text.startswith("tensor"))
    chosen = d.choice(sorted(text for text in names if "complex" not in text))
    code = TensorProto.DataType.Value(chosen.removeprefix("tensor(").removesuffix(")").upper())
    for index in floats:
        if chosen in choices[index]:
            operands[index] = _converted(operands[index], helper.tensor_dtype_to_np_dtype(code))


def _converted(x, dtype):
    if dtype.kind == "O":
        return x.astype(str).astype(object)
    if dtype.kind == "b":
        return np.asarray(x > 0)
    return np.asarray(np.abs(x) if dtype.name.startswith("uint") else x).astype(dtype)


def _add_extremes(d, operands):
    for x in (operands[index] for index in d.data if index < len(operands)):
        if "int" in x.dtype.name:
            limits = ml_dtypes.iinfo(x.dtype)
            extremes = [limits.max, limits.min + (limits.min < 0), limits.max // 3]
        elif "float" in x.dtype.name:
            extremes = EXTREMES
        else:
            continue
        x.flat[d.sample(range(x.size), min(x.size, d.randint(1, 3)))] = d.choice(extremes)


def _model(name, opset, operands, attributes, results):
    """onnxruntime's Python side lacks the small types: those go in as weights, and out as f32."""
    names = [f"x{i}" * (x is not None) for i, x in enumerate(operands)]
    node = helper.make_node(name, names, [f"y{i}" for i in range(results)], **attributes)
    graph, inputs = helper.make_graph([node], "main", [], []), {}
    for key, x in zip(names, operands):
        if isinstance(x, list):
            graph.input.append(helper.make_tensor_sequence_value_info(key, TensorProto.FLOAT, None))
        elif x is None:
            continue
        elif (code := helper.np_dtype_to_tensor_dtype(x.dtype)) >= TensorProto.BFLOAT16:
            graph.initializer.append(numpy_helper.from_array(x, key))
            continue
        else:
            graph.input.append(helper.make_tensor_value_info(key, code, x.shape))
        inputs[key] = x
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", opset)])
    inferred = onnx.shape_inference.infer_shapes(model).graph.value_info
    small = {v.name for v in inferred if v.type.tensor_type.elem_type >= TensorProto.BFLOAT16}
    for output in node.output:
        if output in small:
            model.graph.node.append(helper.make_node("Cast", [output], [f"{output}f"], to=1))
        model.graph.output.add(name=output + "f" * (output in small))
    return model, inputs
