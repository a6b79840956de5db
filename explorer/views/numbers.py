"""Large counts in a few characters."""

from __future__ import annotations


def compact(number: int, unit: str = "") -> str:
    """To three digits, in powers of 1,000: "22.6 M", "90.3 MB"."""
    prefixes = ["", *"kMGTPE"]
    if number >= 10**21 - 5 * 10**17:
        digits = str(number) if number.bit_length() < 10_000 else ""
        power = f"{digits[0]}.{digits[1:3]}e{len(digits) - 1}" if digits else "over 1e3000"
        return f"{power} {unit}".strip()
    scaled = float(f"{number:.3g}")
    while scaled >= 1000:
        scaled /= 1000
        del prefixes[0]
    return f"{scaled:.3g} {prefixes[0]}{unit}".strip()


def macs_text(macs: int | None, is_partial: bool) -> str:
    return "?" if macs is None else f"{'≥ ' if is_partial else ''}{compact(macs)}"
