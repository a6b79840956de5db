"""Small random mistakes in the text of a program."""

import re

_PIECE = re.compile(r'[%^@#!]?[\w.$]+|"[^"\n]*"|->|\s+|.', re.DOTALL)


def mutated(text, random):
    """`text` with one to three tokens or lines dropped, doubled, swapped or replaced."""
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        by_line = random.random() < 0.3
        pieces = text.splitlines(keepends=True) if by_line else _PIECE.findall(text)
        places = [index for index, piece in enumerate(pieces) if piece.strip()] or [0]
        here, there = random.choice(places), random.choice(places)
        if not pieces:
            break
        match random.randrange(12):
            case 0 | 1:
                del pieces[here]
            case 2:
                pieces.insert(here, pieces[there])
            case 3:
                pieces[here], pieces[there] = pieces[there], pieces[here]
            case 4:
                pieces = (
                    pieces[:here] if random.random() < 0.3 else pieces[: here + 1] + pieces[here:]
                )
            case _:  # one of the same sort is more likely to parse, and so to reach the passes
                sort = pieces[here][:1]
                pieces[here] = random.choice([piece for piece in pieces if piece[:1] == sort])
        text = "".join(pieces)
    return text
