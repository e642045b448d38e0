N = 10


def is_free(columns: list[int], row: int, column: int) -> bool:
    for i in range(row):
        if columns[i] == column or abs(columns[i] - column) == row - i:
            return False
    return True


def place(columns: list[int], row: int, width: int) -> int:
    if row >= width:
        return 1
    solutions = 0
    for column in range(1, width + 1):
        if is_free(columns, row, column):
            columns[row] = column
            solutions = solutions + place(columns, row + 1, width)
            columns[row] = 0
    return solutions


def main() -> None:
    total = 0
    for _ in range(2):
        for width in range(1, N + 1):
            columns = [0] * width
            total = total + place(columns, 0, width)
    print(total)


main()
