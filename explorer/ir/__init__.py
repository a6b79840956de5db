"""The core IR and its reversible edits. It knows no dialect or format."""

from explorer.ir.core import ABSENT, Block, Op, OpKind, Region, Symbol, SymbolRef, Value
from explorer.ir.diagnostics import Diagnostic
from explorer.ir.errors import ExplorerError, LimitError, Limits, ParseError
from explorer.ir.module import Module
from explorer.ir.origin import InlinedCall, Location
from explorer.ir.rewriter import Rewriter
from explorer.ir.timeline import Step, Timeline
from explorer.ir.types import ContainerType, FunctionType, OpaqueType, ScalarType, TensorType, Type

__all__ = [
    "ABSENT",
    "Block",
    "ContainerType",
    "Diagnostic",
    "ExplorerError",
    "FunctionType",
    "InlinedCall",
    "LimitError",
    "Limits",
    "Location",
    "Module",
    "Op",
    "OpKind",
    "OpaqueType",
    "ParseError",
    "Region",
    "Rewriter",
    "ScalarType",
    "Step",
    "Symbol",
    "SymbolRef",
    "TensorType",
    "Timeline",
    "Type",
    "Value",
]
