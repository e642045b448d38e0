from dataclasses import dataclass

DAYS = 1600
REQUESTS = 150

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


@dataclass
class Slot:
    room: int
    start: int
    end: int


def conflict(a: Slot, b: Slot) -> bool:
    return a.room == b.room and a.start < b.end and b.start < a.end


def book(schedule: list[Slot], request: Slot) -> bool:
    for slot in schedule:
        if conflict(slot, request):
            return False
    schedule.append(request)
    return True


def main() -> None:
    refused = 0
    minutes = 0
    for _ in range(DAYS):
        schedule: list[Slot] = []
        for _ in range(REQUESTS):
            time = 465 + 15 * draw(40)
            request = Slot(draw(20), time, time + 30 * draw(4))
            if book(schedule, request):
                minutes += request.end - request.start
            else:
                refused += 1
    print(refused, minutes)


main()
