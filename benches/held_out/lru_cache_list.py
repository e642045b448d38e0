ACCESSES = 370000
CAPACITY = 60

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


class Link:
    def __init__(self, page: int, following: "Link | None") -> None:
        self.page = page
        self.next = following


# The page moves to the front, and a full list loses its last page.
def consult(head: Link | None, page: int) -> tuple[Link, bool]:
    previous = None
    p = head
    rank = 1
    while p is not None and p.page != page and rank < CAPACITY:
        previous = p
        p = p.next
        rank += 1
    found = False
    if p is not None:
        found = p.page == page
        if previous is None:
            head = p.next
        else:
            previous.next = p.next
    return Link(page, head), found


def main() -> None:
    cache: Link | None = None
    faults = 0
    for _ in range(ACCESSES):
        cache, found = consult(cache, draw(draw(150)))
        if not found:
            faults += 1
    print(faults)


main()
