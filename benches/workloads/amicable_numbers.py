LIMIT = 35000


def divisor_sum(n: int) -> int:
    total = 1
    d = 2
    while d * d < n:
        if n % d == 0:
            total += d + n // d
        d += 1
    if d * d == n:
        total += d
    return total


def main() -> None:
    perfect = 0
    abundant = 0
    pairs = 0
    total = 0
    for n in range(2, LIMIT + 1):
        s = divisor_sum(n)
        if s == n:
            perfect += 1
        elif s > n:
            abundant += 1
            if divisor_sum(s) == n:
                pairs += 1
                total += n + s
    print(perfect, abundant)
    print(pairs, total)


main()
