from __future__ import annotations

LARGEST = 1900


class Player:
    __slots__ = ("neighbour", "number")
    neighbour: Player

    def __init__(self, number: int) -> None:
        self.number = number


# The result is the last player, whose neighbour is the first.
def form_circle(n: int) -> Player:
    first = Player(1)
    last = first
    for i in range(2, n + 1):
        p = Player(i)
        last.neighbour = p
        last = p
    last.neighbour = first
    return last


def survivor(n: int, k: int) -> int:
    p = form_circle(n)
    while p.neighbour is not p:
        for _ in range(k - 1):
            p = p.neighbour
        out = p.neighbour
        p.neighbour = out.neighbour
    return p.number


def main() -> None:
    total = 0
    for n in range(1, LARGEST + 1):
        total += survivor(n, 2 + n % 9)
    print(survivor(41, 3), total)


main()
