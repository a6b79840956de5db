"""Random func, cf and scf programs that end, and whose result depends on all of their code."""


class ProgramWriter:
    """Every function takes and returns two i64s. Names repeat wherever MLIR allows it."""

    def __init__(self, random):
        self.random = random
        self.functions = []

    def program(self):
        text = ""
        for index in range(self.random.randint(2, 4)):
            marked = " attributes {no_inline}" if self.random.random() < 0.15 else ""
            body = self.blocks(["%a", "%b"], "return", depth=2)
            text += f"func.func private @f{index}(%a: i64, %b: i64) -> (i64, i64){marked} {{\n"
            text += f"{body}}}\n"
            self.functions.append(f"@f{index}")
        return f"""{text}func.func @main() -> i64 {{
            %a = arith.constant {self.random.randint(1, 99)} : i64
            %b = arith.constant {self.random.randint(100, 999)} : i64
            %r:2 = call {self.functions[-1]}(%a, %b) : (i64, i64) -> (i64, i64)
            %s:2 = call {self.random.choice(self.functions)}(%r#1, %r#0) : (i64, i64) -> (i64, i64)
            %t = arith.muli %s#0, %a : i64
            %u = arith.subi %t, %s#1 : i64
            return %u : i64
        }}"""

    def pair(self, values):
        """The newest value, so that it counts, and any other, in either order."""
        return ", ".join(self.random.sample([values[-1], self.random.choice(values)], 2))

    def block(self, values, ending, depth):
        values = list(values)
        return self.ops(values, depth) + f"{ending} {self.pair(values)} : i64, i64\n"

    def blocks(self, values, ending, depth):
        values = list(values)
        text = self.ops(values, depth)
        x, y = f"%x{len(values)}", f"%y{len(values)}"
        join = f"^join({x}: i64, {y}: i64):\n{self.block([*values, x, y], ending, 0)}"
        jump = f"^join({self.pair(values)} : i64, i64)"
        match self.random.randrange(3):
            case 0:
                return text + self.block(values, ending, 0)
            case 1:
                return f"{text}cf.br {jump}\n{join}"
        # Sibling blocks share one name space, so the early exit defines nothing.
        test = f"%branch{len(values)}"
        text += f"{test} = arith.cmpi slt, {self.pair(values)} : i64\n"
        early = f"^early:\n{ending} {self.pair(values)} : i64, i64\n"
        return f"{text}cf.cond_br {test}, ^early, {jump}\n{early}{join}"

    def ops(self, values, depth):
        return "".join(self.op(values, depth) for _ in range(self.random.randint(0, 2)))

    def op(self, values, depth):
        n, pair = len(values), self.pair(values)
        choices = ["arith"] + ["call"] * 2 * bool(self.functions)
        choice = self.random.choice(
            choices + ["region", "region", "if", "for", "while", "switch"] * bool(depth)
        )
        if choice == "arith":
            values.append(f"%{n}")
            name = self.random.choice(["addi", "subi", "muli", "xori"])
            return f"%{n} = arith.{name} {pair} : i64\n"

        def inner(*arguments):
            return "{\n" + self.block([*values, *arguments], "scf.yield", depth - 1) + "}"

        setup, types = "", "(i64, i64)"
        first, second = pair.split(", ")
        match choice:
            case "call":
                marked = "{no_inline}" if self.random.random() < 0.1 else ""
                callee = self.random.choice(self.functions)
                op = f"func.call {callee}({pair}) {marked} : {types} -> {types}"
            case "region":
                marked = "no_inline" if self.random.random() < 0.25 else ""
                body = self.blocks([*values, values[-1]], "scf.yield", depth - 1)
                op = f"scf.execute_region -> {types} {marked} {{\n{body}}}"
            case "if":
                setup = f"%c{n} = arith.cmpi ugt, {pair} : i64\n"
                op = f"scf.if %c{n} -> {types} {inner(first)} else {inner(second)}"
            case "for":
                setup = "".join(f"%k{n}_{k} = arith.constant {k} : index\n" for k in (1, 3))
                op = f"scf.for %i{n} = %k{n}_1 to %k{n}_3 step %k{n}_1 "
                op += f"iter_args(%p{n} = {first}, %q{n} = {second}) -> {types} "
                op += inner(f"%p{n}", f"%q{n}")
            case "switch":
                setup = f"%k{n} = arith.index_cast {first} : i64 to index\n"
                op = f"scf.index_switch %k{n} -> i64, i64 "
                op += f"case 0 {inner(first)} default {inner(second)}"
            case _:
                setup = f"%no{n} = arith.constant false\n"
                body = self.block(
                    [*values, f"%p{n}", f"%q{n}"], f"scf.condition(%no{n})", depth - 1
                )
                op = f"scf.while (%p{n} = {first}, %q{n} = {second}) : {types} -> {types} "
                op += f"{{\n{body}}}"
                op += (
                    f" do {{\n^bb0(%p{n}: i64, %q{n}: i64):\nscf.yield %q{n}, %p{n} : i64, i64\n}}"
                )
        values += [f"%r{n}#0", f"%r{n}#1"]
        return f"{setup}%r{n}:2 = {op}\n"
