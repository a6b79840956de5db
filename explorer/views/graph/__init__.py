"""The dataflow of a whole program, drawn in groups that open and close.

A `Stage` holds what is known of one function at one position. `opening` chooses the groups to
open, `drawing` takes a `Graph` of plain data, `marking` compares two, and `dot` writes one out.
"""
