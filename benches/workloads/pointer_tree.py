N = 110000


class Node:
    def __init__(self, key: int) -> None:
        self.key = key
        self.left: Node | None = None
        self.right: Node | None = None


def insert(a: Node | None, x: int) -> Node:
    if a is None:
        return Node(x)
    if x < a.key:
        a.left = insert(a.left, x)
    elif x > a.key:
        a.right = insert(a.right, x)
    return a


def extract_max(a: Node) -> tuple[Node | None, int]:
    if a.right is None:
        return a.left, a.key
    a.right, m = extract_max(a.right)
    return a, m


def remove(a: Node | None, x: int) -> Node | None:
    if a is not None:
        if x < a.key:
            a.left = remove(a.left, x)
        elif x > a.key:
            a.right = remove(a.right, x)
        elif a.left is None:
            return a.right
        else:
            a.left, a.key = extract_max(a.left)
    return a


def height(a: Node | None) -> int:
    if a is None:
        return 0
    return 1 + max(height(a.left), height(a.right))


def count(a: Node | None) -> int:
    if a is None:
        return 0
    return 1 + count(a.left) + count(a.right)


def main() -> None:
    root: Node | None = None
    g = 17
    for _ in range(N):
        g = g * 48271 % 2147483647
        root = insert(root, g % 20000)
        g = g * 48271 % 2147483647
        root = remove(root, g % 20000)
    print(count(root), height(root))


main()
