"""Inlining, in three parts: `driver` picks calls, `legality` may refuse, `splice` does it."""
