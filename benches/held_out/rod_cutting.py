N = 4800

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def main() -> None:
    price = [0] * (N + 1)
    gain = [0] * (N + 1)
    cut = [0] * (N + 1)
    for i in range(1, N + 1):
        price[i] = 10 * i + draw(i) - 20
    for j in range(1, N + 1):
        best = price[j]
        cut[j] = j
        for i in range(1, j):
            trial = price[i] + gain[j - i]
            if trial > best:
                best = trial
                cut[j] = i
        gain[j] = best
    pieces = 0
    rest = N
    while rest > 0:
        rest -= cut[rest]
        pieces += 1
    print(gain[N], pieces)


main()
