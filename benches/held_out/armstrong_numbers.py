LIMIT = 700000


def digit_count(n: int) -> int:
    count = 1
    while n >= 10:
        n //= 10
        count += 1
    return count


def is_armstrong(n: int) -> bool:
    p = digit_count(n)
    total = 0
    rest = n
    while rest > 0:
        total += (rest % 10) ** p
        rest //= 10
    return total == n


def main() -> None:
    found = 0
    total = 0
    for n in range(1, LIMIT + 1):
        if is_armstrong(n):
            found += 1
            total += n
    print(found, total)


main()
