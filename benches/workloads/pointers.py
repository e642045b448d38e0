class Link:
    def __init__(self, value: int) -> None:
        self.value = value
        self.next: Link | None = None


def insert(head: Link | None, x: int) -> Link:
    fresh = Link(x)
    if head is None or x < head.value:
        fresh.next = head
        return fresh
    p = head
    while p.next is not None and p.next.value <= x:
        p = p.next
    fresh.next = p.next
    p.next = fresh
    return head


def main() -> None:
    seed = 5
    total = 0
    for _ in range(15000):
        head: Link | None = None
        for _ in range(40):
            seed = seed * 48271 % 2147483647
            head = insert(head, seed % 1000)
        while head is not None:
            total = (total * 3 + head.value) % 1000003
            head = head.next
    print(total)


main()
