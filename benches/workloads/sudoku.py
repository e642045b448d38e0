GRIDS = 18


def prepare(grid: list[list[int]], seed: int, shift: int) -> int:
    for i in range(9):
        for j in range(9):
            seed = seed * 48271 % 2147483647
            if seed % 100 < 38:
                grid[i][j] = (3 * i + i // 3 + j + 4 + shift) % 9 + 1
            else:
                grid[i][j] = 0
    return seed


def fits(grid: list[list[int]], row: int, column: int, digit: int) -> bool:
    for k in range(9):
        if grid[row][k] == digit or grid[k][column] == digit:
            return False
    top = row - row % 3
    left = column - column % 3
    for i in range(top, top + 3):
        for j in range(left, left + 3):
            if grid[i][j] == digit:
                return False
    return True


def solve(grid: list[list[int]], rank: int) -> bool:
    if rank == 81:
        return True
    row = rank // 9
    column = rank % 9
    if grid[row][column] != 0:
        return solve(grid, rank + 1)
    for digit in range(1, 10):
        if fits(grid, row, column, digit):
            grid[row][column] = digit
            if solve(grid, rank + 1):
                return True
            grid[row][column] = 0
    return False


def main() -> None:
    grid = [[0] * 9 for _ in range(9)]
    seed = 2024
    solved = 0
    check = 0
    for number in range(1, GRIDS + 1):
        seed = prepare(grid, seed, number)
        if solve(grid, 0):
            solved += 1
            for i in range(9):
                check = (check * 10 + grid[i][i]) % 1000003
    print(solved, check)


main()
