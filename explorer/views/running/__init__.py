"""A run as plain data: the debugger's state, its values and its memory."""
