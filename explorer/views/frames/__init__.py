"""Frames: the plain data that the page paints, computed from a timeline and a `Focus`."""
