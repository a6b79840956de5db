import math

from explorer.analysis.inference.instances import named, numbered
from explorer.hooks.inference import Fact
from explorer.ir import TensorType


def test_renaming_keeps_the_sign_of_a_zero():
    for sign in (1, -1):
        fact = Fact(TensorType("f32", (1,)), (sign * 0.0,))
        [argument], names = numbered((fact,))
        assert math.copysign(1, named(argument, names).constant[0]) == sign
