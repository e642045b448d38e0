from __future__ import annotations

TRIALS = 19000


class Cell:
    __slots__ = ("element", "next")

    def __init__(self, element: int, following: Cell | None) -> None:
        self.element = element
        self.next = following


def belongs(x: int, s: Cell | None) -> bool:
    while s is not None and s.element != x:
        s = s.next
    return s is not None


def prepend(s: Cell | None, x: int) -> Cell:
    return Cell(x, s)


def fill(s: Cell | None, seed: int) -> tuple[Cell | None, int]:
    for _ in range(20):
        seed = seed * 16807 % 2147483647
        x = seed % 40
        if not belongs(x, s):
            s = prepend(s, x)
    return s, seed


def intersection(a: Cell | None, b: Cell | None) -> Cell | None:
    r: Cell | None = None
    while a is not None:
        if belongs(a.element, b):
            r = prepend(r, a.element)
        a = a.next
    return r


def union(a: Cell | None, b: Cell | None) -> Cell | None:
    r: Cell | None = None
    p = a
    while p is not None:
        r = prepend(r, p.element)
        p = p.next
    p = b
    while p is not None:
        if not belongs(p.element, a):
            r = prepend(r, p.element)
        p = p.next
    return r


def cardinal(s: Cell | None) -> int:
    if s is None:
        return 0
    return 1 + cardinal(s.next)


def clear(s: Cell | None) -> Cell | None:
    while s is not None:
        s = s.next
    return s


def main() -> None:
    a: Cell | None = None
    b: Cell | None = None
    seed = 8
    total_shared = 0
    total_joined = 0
    for _ in range(TRIALS):
        a, seed = fill(a, seed)
        b, seed = fill(b, seed)
        shared = intersection(a, b)
        joined = union(a, b)
        total_shared += cardinal(shared)
        total_joined += cardinal(joined)
        a = clear(a)
        b = clear(b)
        shared = clear(shared)
        joined = clear(joined)
    print(total_shared, total_joined)


main()
