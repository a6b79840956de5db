"""What the reader makes of text, and what it says about text that is wrong."""

import subprocess
import sys

import pytest

import explorer
from explorer.formats.mlir import write
from explorer.ir import LimitError, ParseError, ScalarType, Symbol
from explorer.syntax.attributes import Literal
from explorer.syntax.lines import notation_of
from explorer.syntax.types import simple_type
from tests.support.cases import case
from tests.support.mlir_oracle import mlir_opt, named, read


def function(body, header="(%a: i32, %c: i1, %m: memref<i32>)"):
    return f"func.func @f{header} {{\n{body}\n}}\nfunc.func private @g(i32) -> i32\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%0 = arith.addi %a, %b : i32\nreturn", "`b` is not defined"),
        ("%0 = arith.addi %a, %0 : i32\nreturn", "its definition does not reach"),
        ("%a = arith.constant 1 : i32\nreturn", "`%a` is defined twice"),
        ("%0 = arith.addi %a, %a : i64\nreturn", "`%a` is i32, but is used as i64"),
        ("%0 = arith.addf %a, %a : i32\nreturn", "works on floats"),
        ("%0 = arith.constant 1 : f32\nreturn", "not a literal of the type f32"),
        ("%0 = call @gg(%a) : (i32) -> i32\nreturn", "no function `gg` (did you mean `g`?)"),
        ("%0 = call @g(%a, %a) : (i32, i32) -> i32\nreturn", "passes 2 values, but `g` takes 1"),
        ("%0 = call @g(%c) : (i1) -> i32\nreturn", "passes (i1), but `g` takes (i32)"),
        ("%0 = call @g(%a) : (i32) -> f32\nreturn", "expects (f32), but `g` returns (i32)"),
        ("%0 = call @g(%a) : () -> i32\nreturn", "0 types given for 1 operand"),
        ("%0 = constant @h : () -> ()\nreturn", "no function `h`"),
        ("%0 = constant @g : () -> ()\nreturn", "`g` is (i32) -> i32"),
        ("return %a : i32", "`return` gives 1 value, but `f` returns 0"),
        ("return\nreturn", "must be the last op"),
        ("cf.br ^nowhere", "^nowhere, which is not in its region"),
        ("cf.br ^b\n^b(%x: i32):\nreturn", "passes 0 values, but ^b takes 1"),
        ("%0 = scf.if %c -> i32 { scf.yield %a : i32 }\nreturn", "else region"),
        ("scf.if %c { scf.yield %a : i32 }\nreturn", "`scf.yield` gives 1 value"),
        ("scf.if %c { cf.br ^b ^b: scf.yield }\nreturn", "allows one block"),
        ("scf.if %c { func.return }\nreturn", "must end in `scf.yield`"),
        ('%0 = "arith.addi"(%a) : (i32) -> i32\nreturn', "needs 2 operands, but has 1"),
        ('"func.call"() : () -> ()\nreturn', "names no function"),
    ],
)
def test_a_wrong_program_loads_with_an_error_at_the_op(body, message):
    program = explorer.parse(function(body))
    found = [d for d in program.diagnostics if message in d.message]
    assert found, program.diagnostics
    assert found[0].location.line == 2
    assert found[0].op.op_type in str(program)
    with pytest.raises(explorer.ExplorerError, match="cannot save a malformed program"):
        write(program.module)


@pytest.mark.parametrize(
    ("body", "message", "column"),
    [
        ("%0 = arith.addi %a %a : i32", "expected `,`, but found `%a`", 20),
        ("%0 = arith.addi %a, %a\nreturn", "expected `:` after `%a`", 21),
        ("%0 = arith.addi %a, %a : int", "expected a type", 26),
        ("%0 = arith.cmpi lt, %a, %a : i32", "expected a predicate", 17),
        ("%0, %1 = arith.addi %a, %a : i32", "has 1 result, but the text names 2", 1),
        ("retrun", "did you mean `return`", 1),
        ('cf.assert %c, "open', "string is not closed", 15),
        ("foo.bar (%a]", "`(` is never closed", 9),
        ("%0 = scf.execute_region no_inline -> i32 { }", "expected `{`", 35),
        ("foo.first %a foo.second %a", "cannot tell whether `foo.second` belongs", 14),
        ("%0:99999999999 = foo.bar", "results", 4),
        ("%0 = arith.constant 1 : !t", "alias `!t` is not defined", 25),
    ],
)
def test_text_that_does_not_parse_says_where_and_why(body, message, column):
    with pytest.raises(ParseError) as raised:
        read(function(body))
    assert message in raised.value.cause
    assert raised.value.location[1:3] == (2, column)
    assert body.split("\n")[0] in str(raised.value)


def test_a_bare_word_after_an_unknown_op_is_not_swallowed():
    with pytest.raises(ParseError, match="cannot tell whether `retrun`"):
        read(function("foo.bar %a : i32\nretrun"))


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("x.a %a : i32 x.b %a : memref<i32> return", ["x.a", "x.b"]),
        ("x.a %a,\n x.attr\nreturn", ["x.a"]),
        ("x.a(%a) applies x.add across [0]\nreturn", ["x.a"]),
        ("x.a @f func(@g)\nreturn", ["x.a"]),
        ("x.a { x.add } ins(%a)\nreturn", ["x.a"]),
        ("x.a {\n x.end\n}\nreturn", ["x.a", "x.end"]),
        ("x.a { x.b %a } x.c\nreturn", ["x.a", "x.b", "x.c"]),
        ("x.a {x.flag, x.n = 1} num({%a : i32})\nreturn", ["x.a"]),
        ("x.a attributes {\n x.flag\n}\nreturn", ["x.a"]),
        ("x.a %a\ncond {\nx.b\n} do {\nx.c\n}\nreturn", ["x.a", "x.b", "x.c"]),
        ("x.a %a %0:2, %1 = x.b\nreturn", ["x.a", "x.b"]),
        ("x.a {\nyield %a\nyield\n}\nreturn", ["x.a", "yield", "yield"]),
    ],
)
def test_where_unknown_ops_end(body, names):
    module = read(function(body))
    assert module.problems == []
    for each in (module, read(write(module))):
        assert [op.name for op in each.walk() if op.kind.dialect == "opaque"] == names


def test_an_unknown_op_has_operands_arguments_and_references():
    module = read(function("x.loop @g(%i = %a) { x.use %i, %c } do { x.use %i }\nreturn"))
    (loop,), (first, second) = named(module, "x.loop"), named(module, "x.use")
    assert [value.name for value in loop.operands] == ["a"]
    assert loop.refs == (("g",),)
    assert [first.operands[0].owner, second.operands[0].owner] == [r.entry for r in loop.regions]


def test_which_unknown_ops_define_symbols():
    module = read("""
        memref.global "private" @table : memref<i32>
        llvm.mlir.global private @text("a")
        tt.func private @declared(%x: i32)
        "x.thing"() {sym_name = "generic", sym_visibility = "nested"} : () -> ()
        gpu.module @kernels { gpu.func @kernel() kernel { gpu.launch_func @kernels::@kernel } }
        spirv.EntryPoint "Kernel" @declared""")
    symbols = [op for op in module.walk() if isinstance(op, Symbol) and op is not module.root]
    assert module.problems == []
    assert [(s.symbol, s.visibility, s.kind.function) for s in symbols] == [
        ("table", "private", False),
        ("text", "private", False),
        ("declared", "private", True),
        ("generic", "nested", False),
        ("kernels", "public", False),
        ("kernel", "public", True),
    ]


def test_an_unknown_op_that_captures_a_value_is_no_function():
    module = read("""%0 = x.variable
        "x.machine"() ({ x.use %0 }) {sym_name = "m", function_type = () -> ()} : () -> ()""")
    assert (module.problems, module.functions) == ([], [])


def test_aliases_that_double_in_size_are_refused():
    text = "!t0 = i32\n" + "".join(f"!t{n + 1} = (!t{n}) -> !t{n}\n" for n in range(60))
    with pytest.raises(ParseError, match="too large"):
        read(text)


def test_types_with_several_spellings_are_no_mismatch():
    text = function("call @h(%m) : (memref<i32, 0>) -> ()\nreturn")
    text += "func.func private @h(memref< i32 >)"
    mlir_opt(text)
    assert read(text).problems == []
    assert read(text.replace("< i32 >", "<2xi32>")).problems


@pytest.mark.parametrize(
    ("text", "type", "elements"),
    [
        ("-0x10", "i8", [-16]),
        ("true", "i1", [True]),
        ("0xFF800000", "f32", [float("-inf")]),
        ("0x3FC0", "bf16", [1.5]),
        ("dense<[[1.5, -2.0e1], [3, 4]]>", "tensor<2x2xf64>", [1.5, -20, 3, 4]),
        ('dense<"0xFFFF0200">', "tensor<2xi16>", [-1, 2]),
    ],
)
def test_literals(text, type, elements):
    assert Literal(text, simple_type(type)).decode() == elements


def test_a_literal_that_cannot_be_decoded_says_so():
    with pytest.raises(explorer.ExplorerError, match="cannot decode `dense_resource<a>`"):
        Literal("dense_resource<a>", ScalarType("i32")).decode()


CHUNKS = "func.func private @a()\n// -----\n\nfunc.func private @b()\n// -----\nbroken"


def test_chunks_are_counted_and_picked():
    with pytest.raises(explorer.ExplorerError, match=r"holds 3 chunks.*chunk=0 to chunk=2"):
        explorer.parse(CHUNKS)
    with pytest.raises(explorer.ExplorerError, match="no chunk 3"):
        explorer.parse(CHUNKS, chunk=3)
    (picked,) = explorer.parse(CHUNKS, chunk=1).module.functions
    assert (picked.symbol, picked.location.line) == ("b", 4)


def test_a_separator_with_only_comments_beside_it_needs_no_choice():
    assert len(read("// RUN: x\n// -----\nfunc.func private @a()").functions) == 1


def test_a_separator_inside_a_module_is_a_comment():
    assert len(read("module {\n// -----\nfunc.func private @a()\n}").functions) == 1


def nested(depth, opening):
    return function(
        opening * depth + "%0 = func.call @h() : () -> i1" + "}" * depth + "\nreturn"
    ) + ("func.func private @h() -> i1 { %0 = arith.constant true return %0 : i1 }")


@pytest.mark.parametrize("opening", ["scf.if %c {\n", "x.y {\n"])
def test_regions_nest_up_to_the_limit(opening):
    program = explorer.parse(nested(200, opening)).inline().remove_dead_functions()
    assert "func.call" not in write(program.module)
    with pytest.raises(LimitError, match="region_nesting is 200"):
        explorer.parse(nested(201, opening))
    with pytest.raises(explorer.ExplorerError, match="too deeply"):
        explorer.parse(nested(9000, opening), limits=explorer.Limits(region_nesting=10_000))


def test_the_screen_keeps_names_links_tokens_and_hides_locations():
    module = read(case("mlir/stablehlo/debug_locations").read_text())
    call, notation = named(module, "func.call")[0], notation_of(module)
    linked = [(style, text, to) for style, text, to in notation.spell(call, module) if to]
    assert linked == [
        ("def", "%0", call.results[0]),
        ("symbol", "@norm", ("norm",)),
        ("use", "%arg0", call.operands[0]),
    ]
    assert notation.documentation(call) == "Calls a function by name."
    assert "loc(" not in str(explorer.parse(module.text))
    assert write(module).count("loc(") == module.text.count("loc(")


def test_the_writer_makes_names_legal_and_unique():
    text = case("mlir/valid/while-forwarding").read_text()
    module = read(text)
    for index, op in enumerate(module.walk()):
        for value in (*op.results, *(a for r in op.regions for b in r.blocks for a in b.args)):
            value.name = ["", "7", "7.1", "a b/é", "5#0"][index % 5]
    assert mlir_opt(write(module)) == mlir_opt(text)


def test_an_onnx_model_cannot_be_saved_as_mlir(tmp_path):
    program = explorer.parse(
        '<ir_version: 8, opset_import: ["": 18]> g (float x) => (float y) { y = Relu(x) }'
    )
    with pytest.raises(explorer.ExplorerError, match="Relu"):
        program.save(tmp_path / "model.mlir")


def test_mlir_needs_neither_onnx_nor_jupyter(tmp_path):
    code = f"""if True:
        import sys, explorer
        explorer.parse('"onnx.Add"() : () -> ()').inline().save({str(tmp_path / "a.mlir")!r})
        explorer.example("collatz").inline().flatten_regions().diagnostics
        sys.exit(str({{"onnx", "IPython", "ipywidgets"}} & set(sys.modules) or "") or None)"""
    subprocess.run([sys.executable, "-c", code], check=True)
