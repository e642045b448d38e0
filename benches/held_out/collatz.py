LIMIT = 30000


def flight(n: int) -> tuple[int, int]:
    duration = 0
    height = n
    while n != 1:
        if n % 2 == 0:
            n //= 2
        else:
            n = 3 * n + 1
        if n > height:  # noqa: PLR1730 (a call of max would slow Python alone)
            height = n
        duration += 1
    return duration, height


def main() -> None:
    champion = 1
    longest = 0
    highest = 1
    for start in range(1, LIMIT + 1):
        duration, height = flight(start)
        if duration > longest:
            champion = start
            longest = duration
        highest = max(highest, height)
    print(champion, longest, highest)


main()
