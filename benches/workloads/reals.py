from math import floor, sqrt


def main() -> None:
    n = 3000000
    width = 1 / n
    area = 0.0
    for i in range(1, n + 1):
        x = (i - 0.5) * width
        if x < 1.0:
            area = area + sqrt(1.0 - x * x) * width
    print(floor(area * 4000000))


main()
