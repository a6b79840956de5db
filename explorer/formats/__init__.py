"""Whole files to IR and back."""
