"""`flatten_regions`, and `no_inline` as a property of `scf.execute_region`."""

import pytest

import explorer
from explorer.formats.mlir import write
from tests.support.mlir_oracle import mlir_opt, mlir_result, refusals


def test_one_block_and_several_are_flattened_by_moving_their_ops():
    program = explorer.example("regions")
    arithmetic = [op for op in program.find() if op.kind.dialect == "arith"]
    program.flatten_regions()
    assert [op for op in program.find() if op.kind.dialect == "arith"] == arithmetic
    assert [(step.kind, step.refused) for step in program.steps] == [
        ("flatten", None),
        ("flatten", None),
        ("flatten", "it is marked no_inline"),
    ]
    assert len(program.find("execute_region")) == 1
    assert program.flatten_regions(force=True).find("execute_region") == []
    assert mlir_result(write(program.module)) == mlir_result(program.module.text) == 36


@pytest.mark.parametrize(
    "region",
    [
        "scf.execute_region -> i1 no_inline { scf.yield %c : i1 } {x.y}",
        "scf.execute_region -> i1 { scf.yield %c : i1 } {no_inline, x.y}",
        '"scf.execute_region"() <{no_inline}> ({ scf.yield %c : i1 }) {x.y} : () -> i1',
    ],
)
def test_no_inline_prints_as_a_keyword_and_survives_cloning(region):
    program = explorer.parse(f"""
        func.func private @f(%c: i1) -> i1 {{ %r = {region} return %r : i1 }}
        func.func @main(%c: i1) -> i1 {{ %r = call @f(%c) : (i1) -> i1 return %r : i1 }}""")
    program.inline().remove_dead_functions().flatten_regions()
    assert str(program).splitlines()[1:4] == [
        "  %r = scf.execute_region -> i1 no_inline {",
        "    scf.yield %c : i1",
        "  } {x.y}",
    ]
    assert refusals(program) == ["it is marked no_inline"]


BRANCHING = "cf.cond_br %c, ^a, ^b ^a: scf.yield ^b: scf.yield"
CHAIN = 'cf.br ^a(%c : i1) ^b: cf.assert %x, "" scf.yield ^a(%x: i1): cf.br ^b'


@pytest.mark.parametrize(
    ("around", "body", "reasons"),
    [
        (
            "scf.if %c { HERE }",
            BRANCHING,
            ["it needs several blocks, and `scf.if` allows only one"],
        ),
        ("scf.if %c { HERE }", CHAIN, []),
        ("scf.if %c { HERE }", "scf.yield", []),
        (
            "scf.if %c { scf.execute_region no_inline { HERE scf.yield } }",
            BRANCHING,
            ["it is marked no_inline"],
        ),
        (
            "affine.for %i = 0 to 2 { HERE }",
            BRANCHING,
            ["it needs several blocks, and `affine.for` may not allow them"],
        ),
        ("affine.for %i = 0 to 2 { HERE }", "scf.yield", []),
        ("HERE HERE", BRANCHING, []),
        ("HERE", "cf.br ^forever ^forever: cf.br ^forever", []),
    ],
)
def test_where_a_region_can_be_flattened(around, body, reasons):
    code = around.replace("HERE", f"scf.execute_region {{ {body} }}")
    program = explorer.parse(f"func.func @f(%c: i1) {{ {code}\nreturn }}").flatten_regions()
    assert refusals(program) == reasons
    assert len(program.find("execute_region")) == len(reasons)
    assert mlir_opt(str(program)) == mlir_opt(write(program.module))


def test_a_region_with_an_error_stays():
    text = "func.func @f() { %r = scf.execute_region -> i1 { scf.yield } return }"
    assert "`scf.yield` gives 0 values" in refusals(explorer.parse(text).flatten_regions())[0]


def test_a_caption_says_which_region_and_what_happens():
    program = explorer.parse(f"""func.func @f(%c: i1) {{
        %0 = scf.execute_region -> i1 {{ %n = arith.xori %c, %c : i1 scf.yield %n : i1 }}
        scf.execute_region {{ {BRANCHING} }}
        return }}""")
    assert [step.caption for step in program.flatten_regions().steps] == [
        "Flatten the `scf.execute_region` that gives `%0` in `f`: 1 op takes its place",
        "Flatten the `scf.execute_region` on line 3 in `f`: "
        "its control flow joins the code around it, and each yield becomes a branch",
    ]


@pytest.mark.parametrize(("ending", "left"), [("llvm.unreachable", 0), ('"x.end"() : () -> ()', 1)])
def test_a_block_that_does_not_yield_must_be_known_to_go_nowhere(ending, left):
    program = explorer.parse(f"""
        func.func @main(%c: i1) -> i1 {{
          %r = scf.execute_region -> i1 {{
            cf.cond_br %c, ^done, ^never
          ^never:
            {ending}
          ^done:
            scf.yield %c : i1
          }}
          return %r : i1
        }}""")
    assert len(program.flatten_regions().find("execute_region")) == left
    assert "@main" in mlir_opt(write(program.module))


def test_a_region_and_a_callee_with_the_same_blocks_are_spliced_alike():
    blocks = """
      cf.cond_br %c, ^yes, ^no
    ^yes:
      {exit} %a : i32
    ^no:
      {exit} %b : i32
    """
    header = "(%c: i1, %a: i32, %b: i32) -> i32"
    region = explorer.parse(f"""func.func @main{header} {{
      %r = scf.execute_region -> i32 {{ {blocks.format(exit="scf.yield")} }}
      return %r : i32
    }}""").flatten_regions()
    call = explorer.parse(f"""func.func @main{header} {{
      %r = func.call @pick(%c, %a, %b) : (i1, i32, i32) -> i32
      return %r : i32
    }}
    func.func private @pick{header} {{ {blocks.format(exit="return")} }}""")
    call.inline().remove_dead_functions()

    for program in (region, call):
        assert [(op.name, [value.name for value in op.operands]) for op in program.find()[1:]] == [
            ("cf.cond_br", ["c"]),
            ("cf.br", ["a"]),
            ("cf.br", ["b"]),
            ("func.return", ["r"]),
        ]
