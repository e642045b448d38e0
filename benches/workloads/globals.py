t: list[int] = []
seed = 3
swaps = 0
log: list[str] = []


def draw() -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % 1000


def swap(i: int, j: int) -> None:
    global swaps
    x = t[i]
    t[i] = t[j]
    t[j] = x
    swaps += 1
    log.append("x")


def sort() -> None:
    for i in range(1, len(t)):
        for j in range(len(t) - i):
            if t[j] > t[j + 1]:
                swap(j, j + 1)


def main() -> None:
    global t, log
    total = 0
    for _ in range(700):
        t = []
        log = []
        for _ in range(100):
            t.append(draw())
        sort()
        total += len(log) + t[49]
    print(swaps, total)


main()
