"""Running and checking at sizes where the interpreter's own overheads would show."""

from benchmarks.measuring import at_most, in_fresh_process, peak_megabytes, timed

_ELEMENTS = 4_000_000
_MEGABYTES = 200
_HEADER = '<ir_version: 10, opset_import: ["" : 18]>\n'


def _add(op, element, by_numpy):
    import numpy as np

    import explorer

    type = f"tensor<{_ELEMENTS}x{element}>"
    body = f"%r = arith.{op} %a, %b : {type}\nreturn %r : {type}"
    program = explorer.parse(f"func.func @main(%a: {type}, %b: {type}) -> {type} {{\n{body}\n}}")
    a, b = np.ones((2, _ELEMENTS), f"{element[0]}4")
    work = (lambda: a + b) if by_numpy else (lambda: program.run([a, b]))
    return min(timed(work) for _ in range(10))


def arithmetic(bench):
    for op, element in ("addi", "i32"), ("addf", "f32"):
        ours, numpy = (bench.call(_add, op, element, by_numpy) for by_numpy in (False, True))
        how = f"{op} on {_ELEMENTS:,} elements, {ours} against {numpy}"
        yield at_most(3, ours.seconds / numpy.seconds, " times numpy", how)


def _run_wide(operands):
    import explorer

    def concatenation(size):
        names = [f"x{index}" for index in range(size)]
        inputs = ", ".join(f"int64[2] {name}" for name in names)
        body = f"y = Concat <axis = 0> ({', '.join(names)})"
        return explorer.parse(f"{_HEADER}main ({inputs}) => (int64[N] y) {{ {body} }}")

    concatenation(2).run()
    return timed(concatenation(operands).run)


def many_operands(bench):
    few, many = (bench.call(_run_wide, size) for size in (2_000, 20_000))
    how = f"run() with made-up inputs, {few} for 2,000 operands and {many} for 20,000"
    yield at_most(20, many.seconds / few.seconds, " times", how)


def _memory_of_check():
    import explorer

    def filled(size):
        body = f"s = Constant <value_ints = [{size}]> ()  y = ConstantOfShape (s)"
        return explorer.parse(f"{_HEADER}main () => (float[N] y) {{ {body} }}")

    filled(2).check()
    before = peak_megabytes()
    filled(_MEGABYTES * 250_000).check()
    return peak_megabytes() - before


def large_value(bench):
    used = in_fresh_process(_memory_of_check)
    yield at_most(3, used / _MEGABYTES, " times the value", f"check() takes {used:.0f} MB more")


ROWS = {"run-arithmetic": arithmetic, "run-operands": many_operands, "check-memory": large_value}
