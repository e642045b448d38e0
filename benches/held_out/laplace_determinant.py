TRIALS = 12
ORDER = 8

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def minor(m: list[list[int]], n: int, column: int) -> list[list[int]]:
    part = [[0] * (n - 1) for _ in range(n - 1)]
    for i in range(1, n):
        for j in range(n):
            if j < column:
                part[i - 1][j] = m[i][j]
            elif j > column:
                part[i - 1][j - 1] = m[i][j]
    return part


def determinant(m: list[list[int]], n: int) -> int:
    if n == 1:
        return m[0][0]
    total = 0
    sign = 1
    for j in range(n):
        total += sign * m[0][j] * determinant(minor(m, n, j), n - 1)
        sign = -sign
    return total


def main() -> None:
    a = [[0] * ORDER for _ in range(ORDER)]
    total = 0
    for _ in range(TRIALS):
        for i in range(ORDER):
            for j in range(ORDER):
                a[i][j] = draw(19) - 10
        total += determinant(a, ORDER)
    print(total)


main()
