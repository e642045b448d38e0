def merge(a: list[int], b: list[int]) -> list[int]:
    result: list[int] = []
    i = 0
    j = 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            result.append(a[i])
            i = i + 1
        else:
            result.append(b[j])
            j = j + 1
    for k in range(i, len(a)):
        result.append(a[k])
    for k in range(j, len(b)):
        result.append(b[k])
    return result


def sort(t: list[int]) -> list[int]:
    n = len(t)
    if n <= 1:
        return t
    middle = n // 2
    left = sort(t[:middle])
    right = sort(t[middle:])
    return merge(left, right)


def main() -> None:
    t: list[int] = []
    seed = 1
    for _ in range(120000):
        seed = seed * 16807 % 2147483647
        t.append(seed % 1000000)
    total = 0
    for x in sort(t):
        total = (total * 31 + x) % 1000003
    print(total)


main()
