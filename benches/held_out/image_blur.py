IMAGES = 40
N = 100
KERNEL = [[1, 2, 1], [2, 4, 2], [1, 2, 1]]


# The border stays black.
def blur(image: list[list[int]]) -> list[list[int]]:
    blurred = [[0] * N for _ in range(N)]
    for i in range(1, N - 1):
        for j in range(1, N - 1):
            total = 0
            for a in range(3):
                for b in range(3):
                    total += KERNEL[a][b] * image[i + a - 1][j + b - 1]
            blurred[i][j] = total // 16
    return blurred


def main() -> None:
    seed = 255
    histogram = [0] * 4
    for _ in range(IMAGES):
        image = [[0] * N for _ in range(N)]
        for i in range(N):
            for j in range(N):
                seed = seed * 48271 % 2147483647
                image[i][j] = seed % 256
        image = blur(image)
        for row in image:
            for pixel in row:
                histogram[pixel // 64] += 1
    print(histogram[0], histogram[1], histogram[2], histogram[3])


main()
