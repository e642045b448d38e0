from __future__ import annotations


class Node:
    __slots__ = ("left", "right", "value")

    def __init__(self, value: int, left: Node | None, right: Node | None) -> None:
        self.value = value
        self.left = left
        self.right = right


def insert(a: Node | None, x: int) -> Node:
    if a is None:
        return Node(x, None, None)
    if x < a.value:
        a.left = insert(a.left, x)
    elif x > a.value:
        a.right = insert(a.right, x)
    return a


def contains(a: Node | None, x: int) -> bool:
    while a is not None:
        if x == a.value:
            return True
        elif x < a.value:
            a = a.left
        else:
            a = a.right
    return False


def height(a: Node | None) -> int:
    if a is None:
        return 0
    return 1 + max(height(a.left), height(a.right))


def main() -> None:
    tree: Node | None = None
    seed = 1
    for _ in range(60000):
        seed = seed * 16807 % 2147483647
        tree = insert(tree, seed % 100000)
    found = 0
    for _ in range(100000):
        seed = seed * 16807 % 2147483647
        if contains(tree, seed % 100000):
            found = found + 1
    print(found, height(tree))


main()
