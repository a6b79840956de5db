"""The edits that keep a model's IR version and opset imports true of what a pass adds to it."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping

from explorer.dialects.onnx.opsets import domain_label
from explorer.ir import Rewriter, Symbol
from explorer.ir.words import listing

# The IR version that each feature came with.
PLAIN_INITIALIZERS_SINCE = 4
FUNCTIONS_SINCE = 8
DEFAULTS_SINCE = 9
OVERLOADS_SINCE = FUNCTION_TYPES_SINCE = 10
DEVICES_SINCE = 11


def require_ir_version(rewriter: Rewriter, version: int, why: str) -> None:
    root = rewriter.module.root
    if root.info.ir_version < version:
        info = dataclasses.replace(root.info, ir_version=version)
        rewriter.set(root, "info", info, f"Raise the IR version to {version}, {why}")


def require_opsets(rewriter: Rewriter, function: Symbol, opsets: Mapping[str, int]) -> None:
    """Import the domains that the function lacks. Those that it has keep their version."""
    if added := {d: version for d, version in opsets.items() if d not in function.info.opsets}:
        info = dataclasses.replace(function.info, opsets={**function.info.opsets, **added})
        names = listing(f"{domain_label(domain)} {version}" for domain, version in added.items())
        rewriter.set(function, "info", info, f"Import {names} into `{function.label}`")


def drop_opset(rewriter: Rewriter, function: Symbol, domain: str) -> None:
    if domain in function.info.opsets:
        opsets = {d: version for d, version in function.info.opsets.items() if d != domain}
        info = dataclasses.replace(function.info, opsets=opsets)
        rewriter.set(function, "info", info, f"Drop the import of {domain} from `{function.label}`")
