from dataclasses import dataclass

DAYS = 3600000


@dataclass
class Date:
    day: int
    month: int
    year: int


def is_leap(year: int) -> bool:
    return (year % 4 == 0 and year % 100 != 0) or year % 400 == 0


def days_in_month(month: int, year: int) -> int:
    match month:
        case 4 | 6 | 9 | 11:
            return 30
        case 2:
            if is_leap(year):
                return 29
            return 28
        case _:
            return 31


def advance(d: Date) -> None:
    if d.day < days_in_month(d.month, d.year):
        d.day += 1
    elif d.month < 12:
        d.day = 1
        d.month += 1
    else:
        d.day = 1
        d.month = 1
        d.year += 1


def main() -> None:
    # The first of January 1601 was a Monday.
    d = Date(1, 1, 1601)
    weekday = 1
    fridays_13 = 0
    sunday_christmases = 0
    for _ in range(DAYS):
        advance(d)
        weekday = weekday % 7 + 1
        if weekday == 5 and d.day == 13:
            fridays_13 += 1
        elif weekday == 7 and d.day == 25 and d.month == 12:
            sunday_christmases += 1
    print(f"{d.day}/{d.month}/{d.year}", fridays_13, sunday_christmases)


main()
