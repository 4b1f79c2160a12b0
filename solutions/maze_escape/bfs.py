"""Breadth-first search over (step, cell), with each layer held as one bit set. O(nmk / word size).

The search runs backwards from the exit: layer t holds the cells from which exactly t moves can
end there. Walking forwards, the first letter that lands in the next layer is then always safe.
It needs no argument about distance or parity.
"""


def solution(n: int, m: int, x: int, y: int, r: int, c: int, k: int) -> str:
    # A cell is bit number row * stride + column. Row 0 and column 0 are never in a layer, so a
    # move over the edge falls into that gutter and does not wrap round to another row.
    stride = m + 1
    one_row = sum(1 << column for column in range(1, m + 1))
    grid = sum(one_row << (row * stride) for row in range(1, n + 1))

    layers = [1 << (r * stride + c)]
    for _ in range(k):
        cells = layers[-1]
        layers.append((cells << stride | cells >> 1 | cells << 1 | cells >> stride) & grid)

    here = x * stride + y
    if not (layers.pop() >> here) & 1:
        return "impossible"

    path = []
    for layer in reversed(layers):
        for letter, offset in (("d", stride), ("l", -1), ("r", 1), ("u", -stride)):
            if (layer >> (here + offset)) & 1:
                path.append(letter)
                here += offset
                break
    return "".join(path)
