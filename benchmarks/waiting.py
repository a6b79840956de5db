"""The static views at sizes where users wait for them."""

import resource

from benchmarks.measuring import NO_MINILM, at_most, in_fresh_process, minilm, peak_megabytes, timed

_HEADER = '<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>\n'
_MEGABYTES = 200


def offline_pages(bench):
    """The targets are a fifth of what the first release took."""
    models = [('example "bert"', None, 10 / 5)]
    models.append(("2,000 outlined nodes", bench.workload("scoped", 2_000), 26 / 5))
    if path := minilm():
        models.append(("outlined MiniLM", path, 18 / 5))
    else:
        yield NO_MINILM
    for name, path, target in models:
        figure = bench.call(_write_page, path, bench.folder / "page.html")
        yield at_most(target, figure.seconds, " s", f"the page of {name}")


def _write_page(path, page):
    import explorer

    explorer.example("second_call").save(page)  # for its imports
    program = explorer.load(path).outline() if path else explorer.example("bert")
    return _timed_with_graphviz(lambda: program.save(page))


def page_memory(bench):
    used = in_fresh_process(_memory_of_page, bench.folder / "page.html")
    yield at_most(3, used / _MEGABYTES, " times the value", f"the page takes {used:.0f} MB more")


def _memory_of_page(page):
    import explorer

    def filled(size):
        body = f"s = Constant <value_ints = [{size}]> ()  y = ConstantOfShape (s)"
        return explorer.parse(f"{_HEADER}main () => (float[N] y) {{ {body} }}")

    filled(2).save(page)
    before = peak_megabytes()
    filled(_MEGABYTES * 250_000).save(page)
    return peak_megabytes() - before


def call_graphs(bench):
    for shape in ("chain", "tangle"):
        few, many = (bench.call(_draw, bench.workload(shape, size)) for size in (500, 5_000))
        how = f"{shape}, {few} for 500 functions and {many} for 5,000"
        yield at_most(20, many.seconds / few.seconds, " times", how)


def _draw(path):
    import explorer

    explorer.example("second_call").call_graph()  # for its imports
    program = explorer.load(path)
    return _timed_with_graphviz(lambda: program.call_graph().to_svg())


def _timed_with_graphviz(work):
    from explorer.views import layout

    cost = timed(work)
    layout._graphviz.stop()  # a child's time is known once it has ended
    child = resource.getrusage(resource.RUSAGE_CHILDREN)
    return cost._replace(cpu=cost.cpu + child.ru_utime + child.ru_stime)


def many_operands(bench):
    for name, work in ("diff()", _diff), ("redirecting", _redirect):
        few, many = (bench.call(work, size) for size in (2_000, 20_000))
        how = f"{name}, {few} for 2,000 operands and {many} for 20,000"
        yield at_most(20, many.seconds / few.seconds, " times", how)


def _diff(operands):
    """One call, whose callee hands all its parameters to one op."""
    import explorer

    explorer.example("second_call").inline().diff()
    names = ", ".join(f"x{index}" for index in range(operands))
    main = f"main ({names.replace('x', 'float x')}) => (float y) {{ y = lib.F ({names}) }}"
    function = f"F ({names}) => (y) {{ y = Sum ({names}) }}"
    program = explorer.parse(_model(main, function)).inline()
    return timed(lambda: program.diff()._repr_html_())


def _redirect(operands):
    """One op reads the results of as many calls, which are inlined one by one."""
    import explorer

    explorer.example("second_call").inline()
    names = [f"x{index}" for index in range(operands)]
    calls = "\n".join(f"{name} = lib.F (x)" for name in names)
    main = f"main (float x) => (float y) {{ {calls} y = Sum ({', '.join(names)}) }}"
    return timed(explorer.parse(_model(main, "F (x) => (y) { y = Neg (x) }")).inline)


def _model(main, function):
    return f'{_HEADER}{main}\n<domain: "lib", opset_import: ["" : 18]>\n{function}'


ROWS = {
    "offline-page": offline_pages,
    "offline-memory": page_memory,
    "call-graph": call_graphs,
    "view-operands": many_operands,
}
