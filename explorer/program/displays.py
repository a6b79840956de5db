class CallGraph: ...


class View: ...


def Steps(t):
    return t.steps
