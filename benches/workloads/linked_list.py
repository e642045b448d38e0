from __future__ import annotations


class Link:
    __slots__ = ("next", "value")

    def __init__(self, value: int, rest: Link | None) -> None:
        self.value = value
        self.next = rest


def reverse(chain: Link | None) -> Link | None:
    result: Link | None = None
    while chain is not None:
        result = Link(chain.value, result)
        chain = chain.next
    return result


def checksum(chain: Link | None) -> int:
    total = 0
    while chain is not None:
        total = (total * 31 + chain.value) % 1000003
        chain = chain.next
    return total


def main() -> None:
    seed = 1
    total = 0
    for _ in range(550):
        chain: Link | None = None
        for _ in range(1000):
            seed = seed * 16807 % 2147483647
            chain = Link(seed % 1000, chain)
        total = total + checksum(chain) + checksum(reverse(chain))
    print(total)


main()
