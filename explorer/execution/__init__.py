"""Running programs: the interpreter, the debugger, and the comparison of two modules."""
