DISKS = 750

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


class Folder:
    def __init__(self, weight: int) -> None:
        self.weight = weight
        self.child: Folder | None = None
        self.sibling: Folder | None = None


def create(levels: int) -> Folder:
    d = Folder(draw(500))
    if levels > 0:
        for _ in range(draw(5)):
            child = create(levels - 1)
            child.sibling = d.child
            d.child = child
    return d


def weigh(d: Folder) -> int:
    total = d.weight
    p = d.child
    while p is not None:
        total += weigh(p)
        p = p.sibling
    return total


def destroy(d: Folder) -> None:
    while d.child is not None:
        p = d.child
        d.child = p.sibling
        destroy(p)


def main() -> None:
    total = 0
    for _ in range(DISKS):
        tree = create(6)
        total += weigh(tree)
        destroy(tree)
    print(total)


main()
