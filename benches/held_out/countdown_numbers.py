DRAWS = 16
TILES = 6
VALUES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25, 50, 75, 100]


# Each step combines the running total with one tile that is still free.
def solutions(tiles: list[int], taken: list[bool], total: int, target: int) -> int:
    if total == target:
        return 1
    count = 0
    for i in range(TILES):
        if not taken[i]:
            taken[i] = True
            x = tiles[i]
            count += solutions(tiles, taken, total + x, target)
            if total > x:
                count += solutions(tiles, taken, total - x, target)
            if total > 0 and x > 1:
                count += solutions(tiles, taken, total * x, target)
                if total % x == 0:
                    count += solutions(tiles, taken, total // x, target)
            taken[i] = False
    return count


def main() -> None:
    seed = 1972
    tiles = [0] * TILES
    taken = [False] * TILES
    solved = 0
    total = 0
    for _ in range(DRAWS):
        for i in range(TILES):
            seed = seed * 48271 % 2147483647
            tiles[i] = VALUES[seed % len(VALUES)]
        seed = seed * 48271 % 2147483647
        count = solutions(tiles, taken, 0, 101 + seed % 899)
        if count > 0:
            solved += 1
        total += count
    print(solved, total)


main()
