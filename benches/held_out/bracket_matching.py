from __future__ import annotations

FORMULAS = 80000
OPENING = "([{"
CLOSING = ")]}"


class Cell:
    def __init__(self, sign: str, below: Cell | None) -> None:
        self.sign = sign
        self.below = below


seed = 1957


def draw(n: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n + 1


def push(stack: Cell | None, sign: str) -> Cell:
    return Cell(sign, stack)


def pop(stack: Cell) -> Cell | None:
    return stack.below


def is_balanced(formula: str) -> bool:
    stack: Cell | None = None
    correct = True
    i = 0
    while correct and i < len(formula):
        c = formula[i]
        if c in OPENING:
            stack = push(stack, CLOSING[OPENING.index(c)])
        elif c in CLOSING:
            if stack is not None and stack.sign == c:
                stack = pop(stack)
            else:
                correct = False
        i += 1
    while stack is not None:
        correct = False
        stack = pop(stack)
    return correct


# About one closing bracket in twenty is forgotten.
def invent(depth: int) -> str:
    if depth == 0:
        return "x"
    k = draw(3) - 1
    formula = OPENING[k] + invent(depth - 1) + "+" + invent(draw(depth) - 1)
    if draw(20) > 1:
        formula += CLOSING[k]
    return formula


def main() -> None:
    balanced = 0
    characters = 0
    formula = ""
    for _ in range(FORMULAS):
        formula = invent(4)
        characters += len(formula)
        if is_balanced(formula):
            balanced += 1
    print(balanced, characters)
    print(formula)


main()
