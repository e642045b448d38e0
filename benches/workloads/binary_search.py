def search(t: list[int], x: int) -> int:
    low = 0
    high = len(t) - 1
    while low <= high:
        middle = (low + high) // 2
        if t[middle] == x:
            return middle + 1
        elif t[middle] < x:
            low = middle + 1
        else:
            high = middle - 1
    return 0


def main() -> None:
    t = [2 * i for i in range(1, 100001)]
    total = 0
    for x in range(1, 200001):
        total = total + search(t, x)
    print(total)


main()
