"""What programs may be written against. Add to these lists; never change what is on them."""

import inspect
import operator
import re
from pathlib import Path

import pytest

import explorer

READING = "inline=False, keep=(), expand=(), initializers=None, chunk=None, limits=None"
SIGNATURES = {
    "load": f"source, *, format=None, {READING}",
    "parse": f"text, format=None, *, {READING}",
    "example": "name",
    "explore": "source, inputs=None",
    "Program.find": "op_type=None, callee=None, name=None",
    "Program.op": "id",
    "Program.inline": "policy='all', keep=(), expand=()",
    "Program.inline_call": "op",
    "Program.flatten_regions": "force=False",
    "Program.remove_dead_functions": "roots=None",
    "Program.infer_shapes": "inputs=None, dims=None",
    "Program.outline": "scope=None",
    "Program.apply": "custom_pass",
    "Program.seek": "n, edit=0",
    "Program.diff": "a=0, b=None",
    "Program.run": "inputs=None, entry=None, *, dims=None, ops=None",
    "Program.debug": "inputs=None, entry=None, *, dims=None, ops=None",
    "Program.check": "inputs=None, against=None, *, entry=None, dims=None, ops=None",
    "Program.save": "path",
    "extend.Timeline.step": "kind, caption, op",
    "extend.Timeline.refuse": "kind, subject, reason, op",
    "extend.Timeline.remark": "kind, caption, op",
    "extend.Op": "kind, operands=(), results=(), attrs={}, regions=()",
    "extend.Op.attribute": "name, default=None",
    "extend.Value": "name='', type=None",
}
MANUAL = " ".join(
    page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md")
)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_only_grows_at_its_end(name):
    signature = inspect.signature(operator.attrgetter(name)(explorer))
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    assert f"{str(inspect.Signature(bare))[1:-1]},".startswith(f"{SIGNATURES[name]},")


def test_all_that_users_can_reach_by_a_plain_name_is_in_the_manual():
    program = explorer.example("collatz").inline()
    things = program, program.steps[0], program.show(), program.call_graph()
    things += program.debug(), program.check(), explorer.Limits()
    names = {name for thing in things for name in dir(thing) if not name.startswith("_")}
    names |= {*explorer.__all__, *explorer.widgets.__all__}
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", MANUAL, re.DOTALL))
    assert names - set(re.findall(r"\w+", code)) == set()
