LIMIT = 170000


def is_prime(n: int) -> bool:
    if n < 2:
        return False
    if n % 2 == 0:
        return n == 2
    d = 3
    while d * d <= n:
        if n % d == 0:
            return False
        d += 2
    return True


# The result is the smallest odd prime p such that n - p is also prime.
def smallest_term(n: int) -> int:
    p = 3
    while not (is_prime(p) and is_prime(n - p)):
        p += 2
    return p


def main() -> None:
    total = 0
    record = 0
    record_number = 0
    for n in range(6, LIMIT + 1, 2):
        p = smallest_term(n)
        total += p
        if p > record:
            record = p
            record_number = n
    print(total)
    print(record_number, "=", record, "+", record_number - record)


main()
