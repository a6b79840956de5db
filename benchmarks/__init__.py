"""Measures ir-explorer beside its peers. Run `python -m benchmarks --help`."""
