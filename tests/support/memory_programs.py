"""Random memref and affine programs that stay in bounds, and print all of their memory."""

MEMREF = "memref<6xi64>"


class MemoryProgramWriter:
    """Every function takes a memref and an index, and returns an i64."""

    def __init__(self, random):
        self.random = random
        self.functions = []
        self.names = 0

    def program(self):
        text = f'memref.global "private" @table : {MEMREF} = dense<[3, 1, 4, 1, 5, 9]>\n'
        for number in range(self.random.randint(2, 3)):
            values = ["%first"]
            body = f"%first = affine.load %m[%k mod 6] : {MEMREF}\n"
            body += self.ops(values, ["%k"], ["%m"], depth=2)
            text += f"func.func private @f{number}(%m: {MEMREF}, %k: index) -> i64 {{\n"
            text += f"{body}return {values[-1]} : i64\n}}\n"
            self.functions.append(f"@f{number}")
        return f"""{text}func.func @main() {{
            %m = memref.alloc() : {MEMREF}
            affine.for %i = 0 to 6 {{
              %v = arith.index_cast %i : index to i64
              affine.store %v, %m[5 - %i] : {MEMREF}
            }}
            affine.for %i = 1 to 3 {{
              %r = func.call {self.functions[-1]}(%m, %i) : ({MEMREF}, index) -> i64
              vector.print %r : i64
            }}
            %k = arith.constant {self.random.randint(0, 9)} : index
            %s = call {self.random.choice(self.functions)}(%m, %k) : ({MEMREF}, index) -> i64
            vector.print %s : i64
            affine.for %i = 0 to 6 {{
              %v = memref.load %m[%i] : {MEMREF}
              vector.print %v : i64
            }}
            memref.dealloc %m : {MEMREF}
            return
        }}"""

    def fresh(self):
        self.names += 1
        return f"%v{self.names}"

    def expression(self, variables, depth=2):
        if not depth or self.random.random() < 0.2:
            return self.random.choice(variables)
        left, number = self.expression(variables, depth - 1), self.random.randint(1, 4)
        match self.random.choice(["+", "-", "*", "floordiv", "ceildiv", "mod", "negated"]):
            case "negated":
                return f"-({left})"
            case "+" | "-" as sign:
                return f"{left} {sign} {self.expression(variables, depth - 1)} {sign} {number}"
            case operator:
                return f"{self.random.choice([left, f'({left})'])} {operator} {number}"

    def applied(self, indices, results, kind="affine_map", arrow="->"):
        """`results` has a `{}` for each random expression."""
        filled = results.format(*(self.expression(["d0", "d1"]) for _ in range(2)))
        operands = ", ".join(self.random.choices(indices, k=2))
        return f"{kind}<(d0, d1) {arrow} ({filled})>({operands})"

    def ops(self, values, indices, memrefs, depth):
        indices, memrefs = list(indices), list(memrefs)
        size = self.random.randint(2, 4)
        return "".join(self.op(values, indices, memrefs, depth) for _ in range(size))

    def op(self, values, indices, memrefs, depth):
        name, other, memref = self.fresh(), self.fresh(), self.random.choice(memrefs)
        cell = f"{memref}[({self.expression(indices)}) mod 6] : {MEMREF}"
        last, some = values[-1], self.random.choice(values)

        def region(arguments=(), counters=()):
            inner = [*values, *arguments]
            body = self.ops(inner, [*indices, *counters], memrefs, depth - 1)
            return f"{{\n{body}affine.yield {inner[-1]} : i64\n}}"

        choices = ["load", "store", "store", "apply", "scratch", "global"]
        choices += ["call"] * bool(self.functions) + ["for", "for", "if"] * bool(depth)
        match self.random.choice(choices):
            case "store":
                return f"{name} = arith.addi {last}, {some} : i64\naffine.store {name}, {cell}\n"
            case "apply":
                text = f"{name} = affine.apply {self.applied(indices, '{}')}\n"
                indices.append(name)
                return text
            case "scratch":
                memrefs.append(name)
                text = f"{name} = memref.{self.random.choice(['alloc', 'alloca'])}() : {MEMREF}\n"
                return f"{text}memref.copy {memref}, {name} : {MEMREF} to {MEMREF}\n"
            case "global":
                memrefs.append(name)
                return f"{name} = memref.get_global @table : {MEMREF}\n"
            case "load":
                text = f"{other} = affine.load {cell}\n{name} = arith.subi {other}, {last} : i64"
            case "call":
                callee, index = self.random.choice(self.functions), self.random.choice(indices)
                text = f"{name} = func.call {callee}({memref}, {index}) : ({MEMREF}, index) -> i64"
            case "if":
                test = self.random.choice(["{} >= 0", "({}) mod 2 == 0", "{} >= 0, {} <= 3"])
                condition = self.applied(indices, test, "affine_set", ":")
                text = f"{name} = affine.if {condition} -> i64 {region()} else {region()}"
            case _:
                counter = self.fresh()
                bounds = f"max {self.applied(indices, '({}) mod 2, 0')} "
                bounds += f"to min {self.applied(indices, '({}) mod 3 + 2, 3')}"
                text = f"{name} = affine.for {counter} = {bounds} step {self.random.randint(1, 2)} "
                text += f"iter_args({other} = {last}) -> (i64) {region([other], [counter])}"
        values.append(name)
        return f"{text}\n"
