BATCHES = 30
CODES = 8000
DIGITS = 5


class Link:
    def __init__(self, value: int) -> None:
        self.value = value
        self.next: Link | None = None


class Queue:
    def __init__(self) -> None:
        self.first: Link | None = None
        self.last: Link | None = None


def enqueue(queue: Queue, x: int) -> None:
    p = Link(x)
    if queue.last is None:
        queue.first = p
    else:
        queue.last.next = p
    queue.last = p


def dequeue(queue: Queue) -> int:
    p = queue.first
    assert p is not None
    x = p.value
    queue.first = p.next
    if queue.first is None:
        queue.last = None
    return x


# Each pass deals the values into ten queues, starting with the last digit.
def radix_sort(queue: Queue) -> None:
    bins = [Queue() for _ in range(10)]
    weight = 1
    for _ in range(DIGITS):
        while queue.first is not None:
            x = dequeue(queue)
            enqueue(bins[(x // weight) % 10], x)
        for c in range(10):
            while bins[c].first is not None:
                enqueue(queue, dequeue(bins[c]))
        weight *= 10


def main() -> None:
    seed = 1890
    codes = Queue()
    duplicates = 0
    checksum = 0
    for _ in range(BATCHES):
        for _ in range(CODES):
            seed = seed * 48271 % 2147483647
            enqueue(codes, 1000 + seed % 95000)
        radix_sort(codes)
        previous = 0
        while codes.first is not None:
            x = dequeue(codes)
            if x == previous:
                duplicates += 1
            checksum = (checksum * 31 + x) % 1000003
            previous = x
    print(duplicates, checksum)


main()
