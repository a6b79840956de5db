"""The calls of other dialects are calls: in the graph, and to the inliner."""

from pathlib import Path

import pytest

import explorer
from explorer.analysis.calls import call_cycles, call_graph
from explorer.dialects.opaque import calls
from explorer.extend import register_calls
from explorer.formats.mlir import write
from tests.support.cases import answers, case
from tests.support.mlir_oracle import after, mlir_opt, mlir_result, named, read, refusals

PROGRAMS = Path(__file__).parent / "programs"
both_forms = pytest.mark.parametrize(
    "flags", [[], ["--mlir-print-op-generic"]], ids=["custom", "generic"]
)


def edges(module):
    graph = call_graph(module)
    return {(a.label, b.label) for a, b in graph.edges if graph[a][b]["calls"]}


@both_forms
def test_the_call_graph_of_c_code(flags):
    module = read(mlir_opt(case("mlir/foreign/llvm_calls").read_text(), *flags))
    assert edges(module) == {("main", "inc"), ("main", "down"), ("down", "down")}
    assert [function.label for function in call_cycles(call_graph(module))] == ["down"]
    assert [function.visibility for function in module.functions] == ["private"] * 2 + ["public"]


def test_llvm_is_inlined_as_mlir_opt_does():
    path = case("mlir/foreign/llvm_calls")
    text = path.read_text().replace("llvm.call @down(%m)", "llvm.call @inc(%m)")
    text = text.replace("internal @down", "@down")
    for each in (path.read_text(), text):
        program = explorer.parse(each).inline()
        assert mlir_result(write(program.module)) == mlir_result(each)
    assert mlir_opt(write(program.module)) == mlir_opt(text, "--inline=default-pipeline=")


@both_forms
def test_c_code_gives_the_same_when_inlined(flags):
    text = (PROGRAMS / "c_calls.mlir").read_text()
    module = read(mlir_opt(text, *flags))
    assert set(refusals(after(module))) == {"`read` is marked no_inline"}
    assert list(module.root.members) == ["bias", "read", "main"]
    (alloca,) = named(module, "llvm.alloca")
    assert alloca.block is alloca.owner.body.entry
    written = mlir_opt(write(module))
    assert "tail" not in written and "cf.br" not in written
    assert mlir_result(written) == mlir_result(text) == 6_250_003


CALL = "llvm.call @f(%p) : (!llvm.ptr) -> ()"
SCOPE = "#llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>>"


@both_forms
@pytest.mark.parametrize(
    ("callee", "body", "call", "reason"),
    [
        ("@f(%p: !llvm.ptr {llvm.byval = i64})", "", CALL, "byval"),
        (
            "@f(%p: !llvm.ptr, ...)",
            "",
            CALL.replace(" :", " vararg(!llvm.func<void (ptr, ...)>) :"),
            "varargs",
        ),
        ("@f(%p: !llvm.ptr) attributes {no_inline}", "", CALL, "`f` is marked no_inline"),
        ("@f(%p: !llvm.ptr)", "", CALL.replace(" :", " {no_inline} :"), "the call is marked"),
        ("@f(%p: !llvm.ptr) attributes {personality = @other}", "", CALL, "exceptions"),
        ("weak @f(%p: !llvm.ptr)", "", CALL, "the linker may replace"),
        ("@f(%p: !llvm.ptr)", "", CALL.replace(" :", ' ["b"(%p : !llvm.ptr)] :'), "2 operands"),
        ("@f(%p: !llvm.ptr)", "llvm.call musttail @other() : () -> ()", CALL, "musttail"),
        ("@f(%p: !llvm.ptr)", "llvm.call @setjmp() : () -> ()", CALL, "returns twice"),
        (
            "@f(%p: !llvm.ptr)",
            f"%v = llvm.load %p {{noalias_scopes = [{SCOPE}]}} : !llvm.ptr -> i8",
            CALL,
            "alias scopes",
        ),
        (
            '@f(%p: !llvm.ptr) attributes {target_features = #llvm.target_features<["+avx2"]>}',
            "",
            CALL,
            "`main` lacks: +avx2",
        ),
        (
            "@f(%p: !llvm.ptr)",
            "",
            """llvm.invoke @f(%p) to ^next unwind ^pad : (!llvm.ptr) -> ()
            ^pad:
              %e = llvm.landingpad cleanup : i32
              llvm.return
            ^next:""",
            "`llvm.invoke` catches exceptions",
        ),
    ],
)
def test_what_needs_more_care_is_refused(callee, body, call, reason, flags):
    text = f"""
        llvm.func @other()
        llvm.func @setjmp() attributes {{passthrough = ["returns_twice"]}}
        llvm.func {callee} {{
          {body}
          llvm.return
        }}
        llvm.func @main(%p: !llvm.ptr) attributes {{personality = @other}} {{
          {call}
          llvm.return
        }}"""
    module = read(mlir_opt(text, *flags))
    assert module.problems == []
    assert ("main", "f") in edges(module)
    assert any(reason in each for each in refusals(after(module)))
    assert ("main", "f") in edges(module)


def test_a_call_of_a_value_or_of_an_ifunc_is_no_problem():
    module = read("""
        llvm.func internal @pick() -> !llvm.ptr {
          %p = llvm.mlir.zero : !llvm.ptr
          llvm.return %p : !llvm.ptr
        }
        llvm.mlir.ifunc external @best : !llvm.func<void ()>, !llvm.ptr @pick
        llvm.func @main(%f: !llvm.ptr) {
          llvm.call %f() {note = @pick} : !llvm.ptr, () -> ()
          llvm.call @best() : () -> ()
          llvm.return
        }""")
    assert module.problems == []
    assert [op.kind.call for op in named(module, "llvm.call")] == [False, True]
    after(module)
    assert mlir_opt(write(module)) == mlir_opt(module.text)


@both_forms
def test_emitc_and_spirv_are_inlined(flags):
    module = read(mlir_opt((PROGRAMS / "other_calls.mlir").read_text(), *flags))
    assert {("in_c", "double"), ("shader", "square"), ("shader", "nothing")} <= edges(module)
    assert refusals(after(module)) == []
    assert "call" not in mlir_opt(write(module)).lower()


@pytest.mark.parametrize(
    ("control", "body", "reason"),
    [
        ("DontInline", "", "marked DontInline"),
        ("None", "spirv.Branch ^next\n^next:", "we know no branch"),
        (
            "None",
            """spirv.mlir.selection {
              spirv.BranchConditional %c, ^early, ^merge
            ^early:
              spirv.Return
            ^merge:
              spirv.mlir.merge
            }""",
            "returns from inside `spirv.mlir.selection`",
        ),
    ],
)
def test_spirv_stays_structured(control, body, reason):
    text = f"""spirv.module Logical GLSL450 {{
        spirv.func @f(%c: i1) "{control}" {{
          {body}
          spirv.Return
        }}
        spirv.func @main(%c: i1) "None" {{
          spirv.FunctionCall @f(%c) : (i1) -> ()
          spirv.Return
        }}
    }}"""
    (found,) = refusals(after(read(mlir_opt(text))))
    assert reason in found


def test_triton():
    path = case("mlir/foreign/other_dialect_call")
    program = explorer.load(path)
    assert edges(program.module) == set(map(tuple, answers(path)["calls"]))
    assert refusals(program.inline().remove_dead_functions()) == []
    assert [function.label for function in program.module.functions] == ["scale_kernel"]
    assert read(write(program.module)).problems == []

    assert explorer.load(path).run([3.0, 1], entry="halve_unless_first") == [1.5]
    pinned = explorer.parse(path.read_text().replace("noinline = false", "noinline = true"))
    assert refusals(pinned.inline()) == ["`halve_unless_first` is marked noinline"]


def test_iree():
    module = read("""
        util.func private @same(%t: tensor<?xf32>) -> tensor<?xf32> {
          util.return %t : tensor<?xf32>
        }
        util.func private @tied(%t: tensor<?xf32>) -> %t {
          util.return %t : tensor<?xf32>
        }
        util.func private @never() attributes {inlining_policy = #util.inline.never} {
          util.return
        }
        util.func public @main(%a: tensor<?xf32>) -> tensor<?xf32> {
          %0 = util.call @same(%a) : (tensor<?xf32>) -> tensor<?xf32>
          %1 = util.call @tied(%0) : (tensor<?xf32>) -> %0
          util.call @never() : () -> ()
          util.return %1 : tensor<?xf32>
        }""")
    assert module.problems == []
    assert len(refusals(after(module))) == 2
    assert edges(module) == {("main", "tied"), ("main", "never")}
    assert "util.call @tied(%a) : (tensor<?xf32>) -> %a" in write(module)


def test_fortran():
    module = read("""
        fir.global internal @unused : i32
        func.func private @clear(%p: !fir.ref<i32>) {
          %local = fir.alloca i32 {bindc_name = "k"}
          %v = fir.load %local : !fir.ref<i32>
          fir.store %v to %p : !fir.ref<i32>
          return
        }
        func.func @main(%i: !fir.ref<i32>, %f: !fir.ref<f32>, %n: index) {
          fir.do_loop %k = %n to %n step %n {
            fir.call @clear(%i) fastmath<contract> : (!fir.ref<i32>) -> ()
          }
          fir.call @clear(%f) : (!fir.ref<f32>) -> ()
          return
        }""")
    assert refusals(after(module)) == ["%f is !fir.ref<f32>, and `clear` takes !fir.ref<i32>"]
    assert list(module.root.members) == ["clear", "main"]
    assert [op.parent.name for op in named(module, "fir.alloca")] == ["func.func"] * 2


LISP = """
lisp.defun private @pick(%c: i1, %x: i32) -> i32 {
  lisp.when %c, ^yes, ^no
^yes:
  lisp.give %x : i32
^no:
  lisp.give %x : i32
}
lisp.defun @main(%c: i1, %x: i32) -> i32 {
  %y = lisp.apply @pick(%c, %x) : (i1, i32) -> i32
  lisp.give %y : i32
}"""


def test_users_add_to_the_table(monkeypatch):
    for table in (calls.BY_FUNCTION, calls.BY_CALL, calls.BY_RETURN):
        for name in ("lisp.defun", "lisp.apply", "lisp.give"):
            monkeypatch.setitem(table, name, None)  # so that it is taken out again
            del table[name]
    assert edges(read(LISP)) == set()

    ops = {"function": "lisp.defun", "call": "lisp.apply", "returns": "lisp.give"}
    register_calls(**ops, refuse=lambda site: f"{site.callee.label} is special")
    assert refusals(after(read(LISP))) == ["pick is special"]

    register_calls(**ops, branch="lisp.go")
    assert "lisp.go ^continue.1(%x : i32)" in str(explorer.parse(LISP, "mlir").inline())
    with pytest.raises(explorer.ExplorerError, match="full name of an op"):
        register_calls(call="apply")


@both_forms
def test_an_inlined_loop_keeps_its_hints_and_names_no_other_function(flags):
    text = """
        #at = loc(fused<"in f">["f.c":1:1, "f.c":2:1])
        #loop = #llvm.loop_annotation<mustProgress = true, startLoc = #at, endLoc = #at>
        llvm.func internal @f(%c: i1) {
          llvm.br ^loop
        ^loop:
          llvm.cond_br %c, ^loop, ^end {loop_annotation = #loop}
        ^end:
          llvm.return
        }
        llvm.func @main(%c: i1) {
          llvm.call @f(%c) : (i1) -> ()
          llvm.return
        }"""
    for scope in ([], ["--mlir-print-local-scope"]):
        module = read(mlir_opt(text, *flags, *scope))
        after(module)
        assert "#llvm.loop_annotation<mustProgress = true>" in mlir_opt(write(module))
