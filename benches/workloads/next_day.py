N = 950000


def is_leap(year: int) -> bool:
    return (year % 4 == 0 and year % 100 != 0) or year % 400 == 0


def days_in_month(m: int, year: int) -> int:
    lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if m == 2 and is_leap(year):
        lengths[1] = 29
    return lengths[m - 1]


def increment(x: int, limit: int) -> tuple[int, bool]:
    if x == limit:
        return 1, True
    return x + 1, False


def next_day(weekday: int, d: int, m: int, year: int) -> tuple[int, int, int, int]:
    weekday, carry = increment(weekday, 7)
    d, carry = increment(d, days_in_month(m, year))
    if carry:
        m, carry = increment(m, 12)
        if carry:
            year += 1
    return weekday, d, m, year


def main() -> None:
    weekday, d, m, year = 1, 1, 1, 1900
    count = 0
    for _ in range(N):
        weekday, d, m, year = next_day(weekday, d, m, year)
        if weekday == 5 and d == 13:
            count += 1
    print(d, m, year, count)


main()
