PASSES = 80
N = 120

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def blur(source: list[list[int]]) -> list[list[int]]:
    # The border is left as it is.
    blurred = [row[:] for row in source]
    for i in range(1, N - 1):
        for j in range(1, N - 1):
            total = 0
            for k in range(i - 1, i + 2):
                for m in range(j - 1, j + 2):
                    total += source[k][m]
            blurred[i][j] = (total + 4) // 9
    return blurred


def main() -> None:
    photo = [[0] * N for _ in range(N)]
    for i in range(N):
        for j in range(N):
            photo[i][j] = draw(256) - 1
    for _ in range(PASSES):
        photo = blur(photo)
    total = 0
    for i in range(N):
        for j in range(N):
            total += photo[i][j]
    print(total, photo[9][19])


main()
