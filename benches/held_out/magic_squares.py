MAX_ORDER = 281


# The Siamese method moves up and right, or down when that cell is taken.
def build(n: int) -> list[list[int]]:
    square = [[0] * n for _ in range(n)]
    i = 0
    j = n // 2
    for k in range(1, n * n + 1):
        square[i][j] = k
        row = i - 1
        if row < 0:
            row = n - 1
        column = j + 1
        if column >= n:
            column = 0
        if square[row][column] == 0:
            i = row
            j = column
        else:
            i += 1
    return square


def is_magic(square: list[list[int]], n: int) -> bool:
    expected = n * (n * n + 1) // 2
    diagonal = 0
    antidiagonal = 0
    for i in range(n):
        row_sum = 0
        column_sum = 0
        for j in range(n):
            row_sum += square[i][j]
            column_sum += square[j][i]
        if row_sum != expected or column_sum != expected:
            return False
        diagonal += square[i][i]
        antidiagonal += square[i][n - 1 - i]
    return diagonal == expected and antidiagonal == expected


def main() -> None:
    magic = 0
    corners = 0
    for n in range(3, MAX_ORDER + 1, 2):
        square = build(n)
        if is_magic(square, n):
            magic += 1
        corners += square[0][0] + square[n - 1][0]
    print(magic, corners)


main()
