WALKS = 2000
DURATION = 1000

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def visited_cells() -> int:
    visits: dict[tuple[int, int], int] = {}
    x = 0
    y = 0
    distinct = 0
    for _ in range(DURATION):
        match draw(4):
            case 1:
                x += 1
            case 2:
                x -= 1
            case 3:
                y += 1
            case _:
                y -= 1
        place = (x, y)
        if place in visits:
            visits[place] += 1
        else:
            visits[place] = 1
            distinct += 1
    return distinct


def main() -> None:
    total = 0
    record = 0
    for _ in range(WALKS):
        count = visited_cells()
        total += count
        record = max(record, count)
    print(total, record)


main()
