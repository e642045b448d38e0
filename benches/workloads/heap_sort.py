N = 110000


def sift(t: list[int], parent: int, last: int) -> None:
    while 2 * parent < last:
        child = 2 * parent + 1
        if child < last and t[child + 1] > t[child]:
            child += 1
        if t[parent] >= t[child]:
            return
        t[parent], t[child] = t[child], t[parent]
        parent = child


def sort(t: list[int], n: int) -> None:
    for i in range(n // 2 - 1, -1, -1):
        sift(t, i, n - 1)
    for i in range(n - 1, 0, -1):
        t[0], t[i] = t[i], t[0]
        sift(t, 0, i - 1)


def main() -> None:
    values = [0] * N
    seed = 5
    for i in range(N):
        seed = seed * 48271 % 2147483647
        values[i] = seed % 1000000
    sort(values, N)
    check = 0
    for i in range(N):
        check = (check * 31 + values[i]) % 1000003
    print(values[0], values[N - 1], check)


main()
