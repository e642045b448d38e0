def main() -> None:
    n = 500
    capacity = 5000
    m = [[0] * (capacity + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        weight = i * 37 % 101 + 1
        value = i * 53 % 211 + 1
        for c in range(capacity + 1):
            if weight <= c:
                m[i][c] = max(m[i - 1][c], m[i - 1][c - weight] + value)
            else:
                m[i][c] = m[i - 1][c]
    print(m[n][capacity])


main()
