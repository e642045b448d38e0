import math

N = 40


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def triangulate(a: list[list[float]], b: list[float]) -> None:
    for k in range(N - 1):
        pivot = k
        for i in range(k + 1, N):
            if abs(a[i][k]) > abs(a[pivot][k]):
                pivot = i
        a[k], a[pivot] = a[pivot], a[k]
        b[k], b[pivot] = b[pivot], b[k]
        for i in range(k + 1, N):
            factor = a[i][k] / a[k][k]
            for j in range(k, N):
                a[i][j] = a[i][j] - factor * a[k][j]
            b[i] = b[i] - factor * b[k]


def substitute(a: list[list[float]], b: list[float]) -> list[float]:
    x = [0.0] * N
    for i in range(N - 1, -1, -1):
        rest = b[i]
        for j in range(i + 1, N):
            rest = rest - a[i][j] * x[j]
        x[i] = rest / a[i][i]
    return x


def main() -> None:
    a = [[0.0] * N for _ in range(N)]
    b = [0.0] * N
    seed = 1789
    total = 0
    for _ in range(170):
        for i in range(N):
            for j in range(N):
                seed = draw(seed)
                a[i][j] = seed / 2147483647 - 0.5
            seed = draw(seed)
            b[i] = seed / 2147483647
        triangulate(a, b)
        x = substitute(a, b)
        norm = 0.0
        for i in range(N):
            norm = norm + x[i] * x[i]
        total = total + math.floor(1000 * math.sqrt(norm))
    print(total)


main()
