from collections import deque

CHECKOUTS = 5
CUSTOMERS = 190000


class Customer:
    __slots__ = ("arrival", "items")

    def __init__(self, arrival: int, items: int) -> None:
        self.arrival = arrival
        self.items = items


class Checkout:
    __slots__ = ("remaining", "served", "waiting")

    def __init__(self, waiting: deque[Customer], remaining: int, served: int) -> None:
        self.waiting = waiting
        self.remaining = remaining
        self.served = served


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def least_busy(checkouts: list[Checkout]) -> int:
    choice = 0
    for k in range(1, CHECKOUTS):
        if len(checkouts[k].waiting) < len(checkouts[choice].waiting):
            choice = k
    return choice


def main() -> None:
    checkouts = [Checkout(deque(), 0, 0) for _ in range(CHECKOUTS)]
    seed = 314
    clock = 0
    gone = 0
    total = 0
    while True:
        clock = clock + 1
        seed = draw(seed)
        if seed % 100 < 70:
            seed = draw(seed)
            kind = seed % 10
            if kind <= 4:
                items = 2
            elif kind <= 7:
                items = 6
            elif kind == 8:
                items = 10
            else:
                items = 20
            k = least_busy(checkouts)
            checkouts[k].waiting.append(Customer(clock, items))
        for k in range(CHECKOUTS):
            if checkouts[k].remaining > 0:
                checkouts[k].remaining = checkouts[k].remaining - 1
            elif checkouts[k].waiting:
                customer = checkouts[k].waiting.popleft()
                checkouts[k].remaining = customer.items
                checkouts[k].served = checkouts[k].served + 1
                total = total + clock - customer.arrival
                gone = gone + 1
        if gone >= CUSTOMERS:
            break
    print(clock, total, checkouts[0].served)


main()
