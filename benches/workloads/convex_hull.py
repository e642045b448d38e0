from math import sqrt

CLOUDS = 210
POINTS = 500


class Point:
    __slots__ = ("x", "y")

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


def orientation(a: Point, b: Point, c: Point) -> float:
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def hull(points: list[Point]) -> list[Point]:
    n = len(points)
    start = 0
    for i in range(1, n):
        if points[i].x < points[start].x:
            start = i
    outline: list[Point] = []
    current = start
    while True:
        outline.append(points[current])
        following = (current + 1) % n
        for i in range(n):
            if orientation(points[current], points[following], points[i]) < 0:
                following = i
        current = following
        if current == start:
            return outline


def perimeter(outline: list[Point]) -> float:
    total = 0.0
    a = outline[-1]
    for b in outline:
        total += sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2)
        a = b
    return total


def main() -> None:
    seed = 1973
    vertices = 0
    total = 0.0
    for _ in range(CLOUDS):
        points: list[Point] = []
        for _ in range(POINTS):
            seed = seed * 48271 % 2147483647
            x = seed / 2147483647
            seed = seed * 48271 % 2147483647
            points.append(Point(x, seed / 2147483647))
        outline = hull(points)
        vertices += len(outline)
        total += perimeter(outline)
    print(vertices, f"{total / CLOUDS:.4f}")


main()
