MAPS = 70
SIDE = 100
DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def sink(land: list[list[bool]], row: int, column: int) -> int:
    stack = [(row, column)]
    land[row][column] = False
    area = 0
    while stack:
        row, column = stack.pop()
        area += 1
        for down, right in DIRECTIONS:
            i = row + down
            j = column + right
            if 0 <= i < SIDE and 0 <= j < SIDE and land[i][j]:
                land[i][j] = False
                stack.append((i, j))
    return area


def main() -> None:
    land = [[False] * SIDE for _ in range(SIDE)]
    seed = 1492
    islands = 0
    largest = 0
    for _ in range(MAPS):
        for i in range(SIDE):
            for j in range(SIDE):
                seed = seed * 48271 % 2147483647
                land[i][j] = seed % 100 < 55
        for i in range(SIDE):
            for j in range(SIDE):
                if land[i][j]:
                    islands += 1
                    largest = max(largest, sink(land, i, j))
    print(islands, largest)


main()
