def sequence(n: int, seed: int) -> str:
    bases = "ACGT"
    result = ""
    for _ in range(n):
        seed = seed * 16807 % 2147483647
        result = result + bases[seed % 4]
    return result


def distance(a: str, b: str) -> int:
    n = len(a)
    p = len(b)
    d = [[0] * (p + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        d[i][0] = i
    for j in range(1, p + 1):
        d[0][j] = j
    for i in range(n):
        for j in range(p):
            if a[i] == b[j]:
                cost = 0
            else:
                cost = 1
            d[i + 1][j + 1] = min(d[i][j + 1] + 1, d[i + 1][j] + 1, d[i][j] + cost)
    return d[n][p]


def main() -> None:
    print(distance(sequence(1000, 1), sequence(1000, 2026)))


main()
