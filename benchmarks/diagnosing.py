"""Loading a broken model, where the search for near names could take longest."""

from benchmarks.measuring import at_most, timed

_NAMES = 300
_PATH = "/model/decoder/layers.{}/self_attention/rotary_embedding/q_proj/MatMul_output_0"


def _load():
    import explorer

    names = [_PATH.format(layer) for layer in range(_NAMES)]
    made = "\n".join(f'"{name}" = Neg(x)' for name in names)
    misspelt = [name.replace("proj", "prj") for name in names]
    used = "\n".join(f'u{index} = Neg("{name}")' for index, name in enumerate(misspelt))
    header = '<ir_version: 10, opset_import: ["" : 18]> main (float[2] x) => (float[2] u0)'
    explorer.example("classifier")
    return timed(lambda: explorer.parse(f"{header} {{ {made} {used} }}"))


def undefined_names(bench):
    how = f"loading {_NAMES} undefined names with long paths"
    yield at_most(0.5, bench.call(_load).seconds, " s", how)


ROWS = {"undefined-names": undefined_names}
