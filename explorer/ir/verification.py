"""What the verifier asks a dialect."""

from collections.abc import Iterable

from explorer.ir.core import Op, Symbol
from explorer.ir.registry import Hooks


class Verification(Hooks):
    """Each hook yields one sentence for each structural error."""

    def verify(self, op: Op) -> Iterable[str]:
        return ()

    def verify_call(self, call: Op, callee: Symbol) -> Iterable[str]:
        """Asked of the callee's dialect, which knows how its functions take arguments."""
        return ()
