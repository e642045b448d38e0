from math import inf

N = 240


def parenthesise(d: list[int], n: int) -> tuple[float, list[list[int]]]:
    cost: list[list[float]] = [[0] * n for _ in range(n)]
    cut = [[0] * n for _ in range(n)]
    for gap in range(1, n):
        for i in range(n - gap):
            j = i + gap
            best = inf
            for k in range(i, j):
                trial = cost[i][k] + cost[k + 1][j] + d[i] * d[k + 1] * d[j + 1]
                if trial < best:
                    best = trial
                    cut[i][j] = k
            cost[i][j] = best
    return cost[0][n - 1], cut


def depth(cut: list[list[int]], i: int, j: int) -> int:
    if i == j:
        return 0
    k = cut[i][j]
    return 1 + max(depth(cut, i, k), depth(cut, k + 1, j))


def main() -> None:
    dimensions: list[int] = []
    seed = 17
    for _ in range(N + 1):
        seed = seed * 48271 % 2147483647
        dimensions.append(seed % 90 + 10)
    products, cut = parenthesise(dimensions, N)
    print(products, depth(cut, 0, N - 1))


main()
