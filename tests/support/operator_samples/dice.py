"""What the makers of samples draw from.

Each maker returns the operands (`None` for one left out), the attributes and how many results.
"""

import random

import ml_dtypes
import numpy as np

MAKERS = {}


def makes(names):
    return lambda maker: MAKERS.update(dict.fromkeys(names.split(), maker))


class Dice(random.Random):
    keeps_types = False
    """A maker sets this if it has chosen the types itself."""
    data = (0,)
    """The operands that may be given extreme values."""

    def floats(self, *shape, low=-2, high=2):
        values = [self.uniform(low, high) for _ in range(int(np.prod(shape)))]
        return np.array(values, np.float32).reshape(shape)

    def ints(self, count, low, high):
        return [self.randint(low, high) for _ in range(count)]

    def tensor(self, least_rank=1, may_be_empty=True, **limits):
        shape = self.ints(self.randint(least_rank, 4), 1, 4)
        if shape and may_be_empty and self.random() < 0.1:
            shape[self.randrange(len(shape))] = 0
        return self.floats(*shape, **limits)

    def integers(self, dtype, *shape):
        limits = ml_dtypes.iinfo(dtype)
        values = self.ints(int(np.prod(shape)), int(limits.min), int(limits.max))
        return np.array(values, dtype).reshape(shape)

    def broadcasting(self, x, **limits):
        shape = [self.choice([1, size]) for size in x.shape[self.randint(0, x.ndim) :]]
        return self.floats(*shape, **limits)

    def maybe(self, operand):
        return operand if self.flip() else None

    def axis(self, x):
        return self.randrange(-x.ndim if self.opset >= 11 else 0, x.ndim)

    def axes(self, x):
        axes = self.sample(range(x.ndim), self.randint(1, x.ndim))
        return [axis - x.ndim * (self.opset >= 11 and self.flip()) for axis in axes]

    def flip(self):
        return self.random() < 0.5

    def some(self, **attributes):
        return {name: value for name, value in attributes.items() if self.flip()}

    def window(self):
        """The sizes of an image, and the attributes of a window that slides over it."""
        rank = self.choice([1, 2, 2, 3])
        kernel = self.ints(rank, 1, 3)
        attributes = {"kernel_shape": kernel} | self.some(strides=self.ints(rank, 1, 3))
        if self.random() < 0.25:
            attributes["auto_pad"] = self.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])
        else:
            attributes |= self.some(pads=[self.randrange(size) for size in kernel * 2])
        attributes |= self.some(dilations=self.ints(rank, 1, 2))
        return self.ints(rank, 5, 8 - rank // 3 * 2), attributes


def i64(values):
    return np.array(values, np.int64)
