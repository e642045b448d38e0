def swap(t: list[int], i: int, j: int) -> None:
    c = t[i]
    t[i] = t[j]
    t[j] = c


def sort(t: list[int], low: int, high: int) -> None:
    if low < high:
        pivot = t[high]
        place = low
        for i in range(low, high):
            if t[i] < pivot:
                swap(t, i, place)
                place = place + 1
        swap(t, place, high)
        sort(t, low, place - 1)
        sort(t, place + 1, high)


def main() -> None:
    t: list[int] = []
    seed = 1
    for _ in range(140000):
        seed = seed * 16807 % 2147483647
        t.append(seed % 1000000)
    sort(t, 0, len(t) - 1)
    total = 0
    for x in t:
        total = (total * 31 + x) % 1000003
    print(total)


main()
