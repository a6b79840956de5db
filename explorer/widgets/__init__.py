"""The explorer and its pieces. Widgets on one `Program` move together."""

from explorer.widgets.explorer import Explorer
from explorer.widgets.pieces import BeforeAfter, CallGraph, Debugger, Stepper

__all__ = ["BeforeAfter", "CallGraph", "Debugger", "Explorer", "Stepper"]
