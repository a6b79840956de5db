"""Transformations, one to a file. Each records its decisions as steps on a timeline."""
