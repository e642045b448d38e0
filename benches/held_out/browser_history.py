ACTIONS = 1200000

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


class Cell:
    def __init__(self, page: int, below: "Cell | None") -> None:
        self.page = page
        self.below = below


class Stack:
    def __init__(self) -> None:
        self.top: Cell | None = None


def push(stack: Stack, page: int) -> None:
    stack.top = Cell(page, stack.top)


def pop(stack: Stack) -> int:
    p = stack.top
    assert p is not None
    stack.top = p.below
    return p.page


def main() -> None:
    back = Stack()
    forward = Stack()
    current = 1
    total = 0
    for _ in range(ACTIONS):
        choice = draw(10)
        if choice <= 3:
            push(back, current)
            current = draw(1000)
            while forward.top is not None:
                pop(forward)
        elif choice <= 8:
            if back.top is not None:
                push(forward, current)
                current = pop(back)
        elif forward.top is not None:
            push(back, current)
            current = pop(forward)
        total += current
    print(current, total)


main()
