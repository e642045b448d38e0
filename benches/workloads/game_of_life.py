HEIGHT = 40
WIDTH = 60


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def neighbours(g: list[list[bool]], row: int, column: int) -> int:
    alive = 0
    for i in range(row - 1, row + 2):
        for j in range(column - 1, column + 2):
            if (
                0 <= i < HEIGHT
                and 0 <= j < WIDTH
                and g[i][j]
                and (i != row or j != column)
            ):
                alive = alive + 1
    return alive


def evolve(g: list[list[bool]]) -> list[list[bool]]:
    following = [[False] * WIDTH for _ in range(HEIGHT)]
    for i in range(HEIGHT):
        for j in range(WIDTH):
            n = neighbours(g, i, j)
            following[i][j] = n == 3 or (n == 2 and g[i][j])
    return following


def main() -> None:
    world = [[False] * WIDTH for _ in range(HEIGHT)]
    seed = 2024
    for i in range(HEIGHT):
        for j in range(WIDTH):
            seed = draw(seed)
            world[i][j] = seed % 3 == 0
    for _ in range(110):
        world = evolve(world)
    total = 0
    for i in range(HEIGHT):
        for j in range(WIDTH):
            if world[i][j]:
                total = total + (i + 1) * WIDTH + j + 1
    print(total)


main()
