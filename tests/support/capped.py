"""Running a script in a process with caps on its memory and time."""

import os
import subprocess
import sys

import pytest

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
"""


def run_capped(script, folder):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces the cap")
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", CAPS + script]
    done = subprocess.run(command, cwd=folder, env=one_thread, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
