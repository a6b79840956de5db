"""The static views at sizes where users wait for them."""

import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import (
    NO_MINILM,
    Bench,
    Cost,
    Result,
    at_least,
    at_most,
    in_fresh_process,
    minilm,
    peak_megabytes,
    timed,
)

_PROJECT = Path(__file__).parent.parent
_RELEASE = "5de0c8e"
_HEADER = '<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>\n'
_MEGABYTES = 200


def offline_pages(bench: Bench) -> Iterator[Result]:
    release = _unpacked_release(bench.folder)
    if release is None:
        yield Result(f"skipped: git cannot find the release {_RELEASE}")
        return
    log = _PROJECT / "explorer/examples/stripes_log.mlir"
    models = {'example "bert"': _PROJECT / "explorer/examples/bert.onnx", "a log of 7 passes": log}
    if path := minilm():
        models["outlined MiniLM"] = path
    else:
        yield NO_MINILM
    page = bench.folder / "page.html"
    for name, path in models.items():
        old = bench.call(_write_page, path, page, release, once=path == log)  # that takes minutes
        old_size = page.stat().st_size
        new, new_size = bench.call(_write_page, path, page), page.stat().st_size
        how = f"{name}, {new} and {new_size / 1e6:.2f} MB against {old} and {old_size / 1e6:.2f} MB"
        yield at_least(3, old.seconds / new.seconds, f" times faster than {_RELEASE}", how)


def page_growth(bench: Bench) -> Iterator[Result]:
    paths = [bench.workload("wide", 20 * calls) for calls in (20, 200)]
    few, many = (bench.call(_write_page, path, bench.folder / "page.html") for path in paths)
    how = f"{few} for 20 inlined calls and {many} for 200"
    yield at_most(12, many.seconds / few.seconds, " times", how)


def _unpacked_release(folder: Path) -> Path | None:
    archive = folder / "release.tar"
    command = ["git", "archive", f"--output={archive}", _RELEASE, "explorer"]
    if not shutil.which("git") or subprocess.run(command, cwd=_PROJECT, check=False).returncode:
        return None
    shutil.unpack_archive(archive, folder / "release", filter="data")
    return folder / "release"


def _write_page(path: Path, page: Path, code: Path = _PROJECT) -> Cost:
    sys.path.insert(0, str(code))
    import explorer

    assert Path(explorer.__file__).is_relative_to(code)
    explorer.example("second_call").save(page)  # for its imports
    program = explorer.load(path)
    if path == minilm():
        program.outline()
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
    "offline-growth": page_growth,
    "offline-memory": page_memory,
    "call-graph": call_graphs,
    "view-operands": many_operands,
}
