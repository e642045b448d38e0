from __future__ import annotations

FORMULAS = 600


class Formula:
    __slots__ = ("left", "number", "right", "symbol")

    def __init__(
        self, symbol: str, number: int, left: Formula | None, right: Formula | None
    ) -> None:
        self.symbol = symbol
        self.number = number
        self.left = left
        self.right = right


def leaf(n: int) -> Formula:
    return Formula("n", n, None, None)


def invent(height: int, seed: int) -> tuple[Formula, int]:
    seed = seed * 48271 % 2147483647
    draw = seed % 6
    if height == 0:
        if draw < 3:
            return Formula("x", 0, None, None), seed
        return leaf(draw), seed
    left, seed = invent(height - 1, seed)
    right, seed = invent(height - 1, seed)
    if draw < 4:
        return Formula("+", 0, left, right), seed
    return Formula("*", 0, left, right), seed


def derive(f: Formula | None) -> Formula:
    assert f is not None
    match f.symbol:
        case "n":
            return leaf(0)
        case "x":
            return leaf(1)
        case "+":
            return Formula("+", 0, derive(f.left), derive(f.right))
        case _:
            first = Formula("*", 0, derive(f.left), f.right)
            second = Formula("*", 0, f.left, derive(f.right))
            return Formula("+", 0, first, second)


def evaluate(f: Formula | None, x: int) -> int:
    assert f is not None
    match f.symbol:
        case "n":
            return f.number
        case "x":
            return x
        case "+":
            return (evaluate(f.left, x) + evaluate(f.right, x)) % 10007
        case _:
            return evaluate(f.left, x) * evaluate(f.right, x) % 10007


def main() -> None:
    seed = 1684
    total = 0
    for _ in range(FORMULAS):
        formula, seed = invent(7, seed)
        derivative = derive(formula)
        for x in range(1, 6):
            total += evaluate(derivative, x)
    print(total)


main()
