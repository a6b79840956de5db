"""Where two programs drift apart on the same inputs, and which op is to blame.

1. Each program runs once, and leaves a `Trace`: its dataflow, with a small sample of each value.
2. `pairs.py` decides which value of the second is which of the first.
3. Both run side by side, for the error of each pair. They do so again with the second program fed
   the first one's values, for the error that each of its ops adds.
4. `blame.py` picks the culprit.
"""

from explorer.execution.drift.driver import Drift, measure_drift

__all__ = ["Drift", "measure_drift"]
