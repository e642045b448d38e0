from __future__ import annotations

WORDS = 100000
QUERIES = 35000


# A node points to its first child and to its next sibling.
class Node:
    def __init__(self, letter: str, sibling: Node | None) -> None:
        self.letter = letter
        self.terminal = False
        self.child: Node | None = None
        self.sibling = sibling


seed = 1959


def invent_word(letter_count: int) -> str:
    global seed
    word = ""
    for _ in range(letter_count):
        seed = seed * 48271 % 2147483647
        word += chr(ord("a") + seed % 8)
    return word


def find_child(parent: Node, letter: str) -> Node | None:
    p = parent.child
    while p is not None and p.letter != letter:
        p = p.sibling
    return p


def insert(tree: Node, word: str) -> None:
    p = tree
    for letter in word:
        q = find_child(p, letter)
        if q is None:
            q = Node(letter, p.child)
            p.child = q
        p = q
    p.terminal = True


def count_words(p: Node) -> int:
    count = 0
    if p.terminal:
        count = 1
    q = p.child
    while q is not None:
        count += count_words(q)
        q = q.sibling
    return count


def completions(tree: Node, prefix: str) -> int:
    p = tree
    for letter in prefix:
        q = find_child(p, letter)
        if q is None:
            return 0
        p = q
    return count_words(p)


# The result is the number of nodes that were freed.
def destroy(p: Node | None) -> int:
    if p is None:
        return 0
    count = 1 + destroy(p.child) + destroy(p.sibling)
    p.child = p.sibling = None
    return count


def main() -> None:
    lexicon = Node("*", None)
    for i in range(1, WORDS + 1):
        insert(lexicon, invent_word(3 + i % 6))
    suggestions = 0
    for i in range(1, QUERIES + 1):
        suggestions += completions(lexicon, invent_word(3 + i % 4))
    print(count_words(lexicon), suggestions)
    print(destroy(lexicon))


main()
