HEIGHT = 4
WIDTH = 5
DR = [-2, -2, -1, -1, 1, 1, 2, 2]
DC = [-1, 1, -2, 2, -2, 2, -1, 1]

visited = [[False] * WIDTH for _ in range(HEIGHT)]
tours = 0
calls = 0


def explore(row: int, column: int, rank: int) -> None:
    global tours, calls
    calls += 1
    if rank == HEIGHT * WIDTH:
        tours += 1
    else:
        visited[row][column] = True
        for k in range(8):
            i = row + DR[k]
            j = column + DC[k]
            if 0 <= i < HEIGHT and 0 <= j < WIDTH and not visited[i][j]:
                explore(i, j, rank + 1)
        visited[row][column] = False


def main() -> None:
    for i in range(HEIGHT):
        for j in range(WIDTH):
            explore(i, j, 1)
    print(tours, calls)


main()
