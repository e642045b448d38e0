ACCESSES = 600000
CAPACITY = 32


class Page:
    def __init__(self, number: int) -> None:
        self.number = number
        self.previous: Page | None = None
        self.next: Page | None = None


# The pages go from the most recently used to the least recently used.
head: Page | None = None
tail: Page | None = None
seed = 1968


def draw(n: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n + 1


def find(number: int) -> Page | None:
    page = head
    while page is not None and page.number != number:
        page = page.next
    return page


def detach(page: Page) -> None:
    global head, tail
    if page.previous is None:
        head = page.next
    else:
        page.previous.next = page.next
    if page.next is None:
        tail = page.previous
    else:
        page.next.previous = page.previous


def put_first(page: Page) -> None:
    global head, tail
    page.previous = None
    page.next = head
    if head is None:
        tail = page
    else:
        head.previous = page
    head = page


def main() -> None:
    page_count = 0
    faults = 0
    for _ in range(ACCESSES):
        if draw(10) <= 8:
            number = draw(20)
        else:
            number = draw(500)
        page = find(number)
        if page is not None:
            detach(page)
        else:
            faults += 1
            if page_count == CAPACITY:
                assert tail is not None
                detach(tail)
            else:
                page_count += 1
            page = Page(number)
        put_first(page)
    total = 0
    while head is not None:
        total += head.number
        detach(head)
    print(faults, total)


main()
