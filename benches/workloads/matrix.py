def shortest_paths(d: list[list[int]], n: int) -> list[list[int]]:
    for k in range(n):
        for i in range(n):
            for j in range(n):
                if d[i][k] + d[k][j] < d[i][j]:  # noqa: PLR1730 (the same test as in the other languages)
                    d[i][j] = d[i][k] + d[k][j]
    return d


def product(a: list[list[int]], b: list[list[int]], n: int) -> list[list[int]]:
    c = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            for k in range(n):
                c[i][j] = c[i][j] + a[i][k] * b[k][j]
    return c


def main() -> None:
    n = 130
    weights = [[0] * n for _ in range(n)]
    seed = 1
    for i in range(n):
        for j in range(n):
            if i != j:
                seed = seed * 16807 % 2147483647
                weights[i][j] = seed % 1000 + 1
    distances = shortest_paths(weights, n)
    total = 0
    for row in product(distances, distances, n):
        for x in row:
            total = (total * 31 + x) % 1000003
    print(total)


main()
