YEARS = 3000
DAYS = 365


def warmest_week(readings: list[int]) -> int:
    best_day = 0
    best_total = 0
    for day in range(DAYS - 6):
        total = 0
        for k in range(day, day + 7):
            total += readings[k]
        if day == 0 or total > best_total:
            best_day = day
            best_total = total
    return best_day + 1


def longest_frost(readings: list[int]) -> int:
    longest = 0
    streak = 0
    for day in range(DAYS):
        if readings[day] < 0:
            streak += 1
            longest = max(longest, streak)
        else:
            streak = 0
    return longest


def main() -> None:
    readings = [0] * DAYS
    seed = 1956
    days = 0
    frost = 0
    for _ in range(YEARS):
        for day in range(DAYS):
            seed = seed * 48271 % 2147483647
            readings[day] = 20 - abs(day - 199) // 7 + seed % 11
        days += warmest_week(readings)
        frost += longest_frost(readings)
    print(days, frost)


main()
