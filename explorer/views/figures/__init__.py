"""The call graph, the control-flow graph and the summary: views that stand alone in a paper."""
