"""StableHLO is a dialect that we do not know. XLA judges what we make of it."""

import numpy as np
import pytest

import explorer
from explorer.formats.mlir import write
from tests.support.cases import each_case
from tests.support.tools import require_module

jax = require_module("jax")
jnp, lax = jax.numpy, jax.lax


def run_in_xla(text, inputs):
    from jax.extend.backend import get_backend
    from jaxlib.xla_client import DeviceList

    backend = get_backend("cpu")
    executable = backend.compile_and_load(text, DeviceList(tuple(backend.devices()[:1])))
    return [np.asarray(result) for result in executable.execute(list(map(jax.device_put, inputs)))]


def check(text, functions_left=1):
    program = explorer.parse(text)
    assert program.module.problems == []
    main = program.module.functions_named("main")[0]
    generator = np.random.default_rng(0)
    inputs = [generator.normal(size=type.shape).astype("f") for type in main.signature.inputs]

    program.inline().remove_dead_functions()
    assert len(program.module.functions) == functions_left
    expected, found = run_in_xla(text, inputs), run_in_xla(write(program.module), inputs)
    assert len(found) == len(expected)
    for one, other in zip(found, expected):
        np.testing.assert_array_equal(one, other)


@each_case("mlir/stablehlo")
def test_cases_inline_to_one_function_with_equal_numbers(path):
    check(path.read_text())


def test_the_bundled_example():
    check(explorer.example("stablehlo").module.text)


def convolution(x):
    image = lax.conv(x[None, None], x[None, None, :2, :2], (1, 1), "SAME")
    return lax.reduce_window(image, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 1, 1), "VALID")


def indexing(x):
    order = jnp.argsort(x[0])
    return x.at[order].add(jnp.take(x, order, 0)), lax.top_k(x, 2), jnp.pad(x, 1)[::2, ::-1]


def control(x):
    branches = [
        jnp.sin,
        jax.jit(jnp.cumsum),
        lambda row: lax.fori_loop(0, 3, lambda i, v: v * i, row),
    ]
    step = lambda carry, row: (lax.switch(jnp.argmax(row), branches, carry + row), row.max())  # noqa: E731
    return lax.scan(step, x[0], x)


def gradient(x):
    return jax.grad(lambda w: jax.checkpoint(lambda v: jax.nn.gelu(v @ v))(w).sum())(x)


def numerics(x):
    noise = jax.random.normal(jax.random.key(1), x.shape)
    return jnp.fft.fft(x + noise) * (1 + 2j), jax.scipy.special.erf(x), x.astype(jnp.bfloat16) > 0


@pytest.mark.parametrize("function", [convolution, indexing, control, gradient, numerics])
def test_programs_from_jax(function):
    outer = jax.jit(lambda x: (jax.jit(function)(x), jax.jit(function)(x + 1)))
    check(outer.lower(np.ones((4, 4), "f")).as_text(debug_info=True))


def test_a_function_that_an_unknown_op_names_stays():
    sine = lax.composite(jax.jit(lambda x: jnp.sin(x)), name="my.sine")
    check(jax.jit(sine).lower(np.ones(3, "f")).as_text(), functions_left=2)
