from __future__ import annotations

LETTERS = "eeeeeeeaaaasssiiinnntttrrruulloodcpmvqfbghjxyz      "


class Node:
    __slots__ = ("left", "letter", "right", "weight")

    def __init__(
        self, letter: str, weight: int, left: Node | None, right: Node | None
    ) -> None:
        self.letter = letter
        self.weight = weight
        self.left = left
        self.right = right


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def remove_lightest(forest: list[Node]) -> Node:
    best = 0
    for i in range(1, len(forest)):
        if forest[i].weight < forest[best].weight:
            best = i
    forest[best], forest[-1] = forest[-1], forest[best]
    return forest.pop()


def build(message: str) -> Node:
    forest: list[Node] = []
    ranks: dict[str, int] = {}
    for c in message:
        if c not in ranks:
            forest.append(Node(c, 0, None, None))
            ranks[c] = len(forest) - 1
        k = ranks[c]
        forest[k].weight = forest[k].weight + 1
    while len(forest) > 1:
        a = remove_lightest(forest)
        b = remove_lightest(forest)
        forest.append(Node("", a.weight + b.weight, a, b))
    return forest[0]


def label(tree: Node, prefix: str, codes: dict[str, str]) -> None:
    if tree.left is None or tree.right is None:
        codes[tree.letter] = prefix
    else:
        label(tree.left, prefix + "0", codes)
        label(tree.right, prefix + "1", codes)


def encode(message: str, codes: dict[str, str]) -> str:
    bits = ""
    for c in message:
        bits = bits + codes[c]
    return bits


def decode(bits: str, tree: Node) -> str:
    message = ""
    current = tree
    for i in range(len(bits)):
        child = current.left if bits[i] == "0" else current.right
        assert child is not None
        current = child
        if current.left is None:
            message = message + current.letter
            current = tree
    return message


def main() -> None:
    seed = 77
    total = 0
    for _ in range(1000):
        message = ""
        for _ in range(400):
            seed = draw(seed)
            message = message + LETTERS[seed % len(LETTERS)]
        tree = build(message)
        codes: dict[str, str] = {}
        label(tree, "", codes)
        bits = encode(message, codes)
        if decode(bits, tree) == message:
            total = total + len(bits)
    print(total)


main()
