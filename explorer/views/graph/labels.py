"""The words on boxes and edges."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterable

from explorer.analysis.weights import constant_type, element_count, held_value, holds_weights
from explorer.ir import Module, Op, TensorType, Type, Value
from explorer.ir.types import Dim
from explorer.syntax.lines import notation_of
from explorer.views.graph.parts import Row
from explorer.views.listing import first_line
from explorer.views.style import shortened

_TINTS = {
    "product": "matmul|gemm|conv|einsum|dot|attention|lstm|gru|rnn",
    "activation": "relu|gelu|silu|sigmoid|logistic|tanh|softmax|erf|elu|swish|softplus|mish",
    "norm": "norm|pool|reduce|mean",
    "shape": "^(reshape|transpose|(un)?squeeze|flatten|expand|concat|slice|split|pad|tile|cast)"
    "|broadcast|convert|identity|^shape",
}
"""For each kind of operator, what its names have in them. The last that fits counts."""
_LONG_NUMBER = re.compile(r"-?\d+\.\d{5,}(e[-+]?\d+)?|-?\d\.\d+e[-+]\d+")
_LONG_NAME = re.compile(r"[A-Za-z_]\w{7,}")
_MADE_UP_NAME = re.compile(r"unk__\d+|\w+_dim_\d+")
"""What exporters call a size that they do not know."""
_FEW_VALUES = 6


def tint(op: Op) -> str:
    return _tint_of(op.op_type.lower())


@functools.cache
def _tint_of(name: str) -> str:
    fitting = [kind for kind, pattern in _TINTS.items() if re.search(pattern, name)]
    return fitting[-1] if fitting else ""


def op_title(op: Op, module: Module) -> str:
    if op.kind.call:
        callee = module.callee(op)
        return f"call @{callee.label if callee else op.refs[0][-1]}"
    return notation_of(module).title(op)


def busiest_operators(ops: Iterable[Op]) -> str:
    """What a range is mostly about, such as "Conv ×4, Relu ×4"."""
    weighty = (op.op_type for op in ops if tint(op) not in ("", "shape"))
    commonest = Counter(weighty).most_common(3)
    return ", ".join(name if n == 1 else f"{name} ×{n:,}" for name, n in commonest)


def body_operators(op: Op) -> str:
    """What is done in the regions of an op, such as "cmpf, select"."""
    inner = (each for each in op.walk() if each is not op and not each.kind.terminator)
    return ", ".join(dict.fromkeys(each.op_type for each in inner))


def constant_row(name: str, constant: Op, module: Module) -> Row:
    """A small constant with its value, and a large one with its shape."""
    type = constant_type(constant)
    is_weight = holds_weights(constant)
    is_real = type is not None and type.element.startswith(("f", "bf"))
    most_values = 1 if is_real else _FEW_VALUES
    if not is_weight or 0 < element_count(constant) <= most_values:
        text = _literal_text(constant, module)
        if not text.endswith("values>"):
            return Row("literal", f"{name} = {text if len(text) <= 24 else text[:23] + '…'}")
    own_name = held_value(constant).name
    last_word = re.split("[./]", own_name)[-1]
    name = last_word if last_word.isalpha() and len(last_word) <= 10 else name
    return Row("weight" if is_weight else "literal", f"{name} {ShapeWriter().text(type)}")


def _literal_text(constant: Op, module: Module) -> str:
    spans = first_line(constant, module).spans
    text = next((text for style, text, _ in spans if style == "literal"), "constant")
    text = re.sub(r"^(\w+\[[\d,]*\] )?\{(.*)\}$|^dense<(.*)>$", r"\2\3", text) or "[]"
    return _LONG_NUMBER.sub(lambda number: f"{float(number[0]):.4g}", text)


def value_name(value: Value) -> str:
    """The end of its name, which the groups around it do not say."""
    name = value.name.rpartition("/")[2] or value.name
    return shortened(f"%{name}" if name[:1].isdigit() else name.removesuffix("_output_0"), 24)


class ShapeWriter:
    """Writes types briefly, and remembers which long names of sizes it has cut short."""

    def __init__(self) -> None:
        self._short: dict[str, str] = {}
        self._written: dict[Dim, str] = {}
        self.sizes: set[str] = set()
        """The symbolic sizes that it has written."""

    def text(self, type: Type | None) -> str:
        if not isinstance(type, TensorType):
            return shortened(str(type or ""), 28)
        if not type.shape:
            return f"{type.element}[*]" if type.shape is None else type.element
        shape = "×".join(map(self._size, type.shape))
        is_usual = type.element == "f32" and len(type.shape) > 1
        return shape if is_usual else f"{type.element}[{shape}]"

    @property
    def note(self) -> str:
        cut = [f"{short} = {name}" for name, short in self._short.items() if short != name]
        return ", ".join(cut)

    def _size(self, size: Dim) -> str:
        if size not in self._written:
            self._written[size] = self._size_text(size)
        return self._written[size]

    def _size_text(self, size: Dim) -> str:
        if size is None or _MADE_UP_NAME.search(str(size)):
            return "?"
        if isinstance(size, int):
            return str(size)
        self.sizes.add(size)
        text = _LONG_NAME.sub(lambda name: self._abbreviated(name[0]), size).replace(" ", "")
        return shortened(text if text.isidentifier() else f"({text})", 24)

    def _abbreviated(self, name: str) -> str:
        if name not in self._short:
            word = name.partition("_")[0]
            short = word if len(word) <= 6 else word[:3]
            is_free = short and short not in self._short.values() and not name[-1].isdigit()
            self._short[name] = short if is_free else name
        return self._short[name]
