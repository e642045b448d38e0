import math

N = 150


class Point:
    __slots__ = ("x", "y")

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def distance(p: Point, q: Point) -> float:
    dx = p.x - q.x
    dy = p.y - q.y
    return math.sqrt(dx * dx + dy * dy)


def tour(towns: list[Point], start: int) -> float:
    visited = [False] * N
    visited[start] = True
    current = start
    length = 0.0
    for _ in range(1, N):
        nearest = -1
        minimum = math.inf
        for v in range(N):
            if not visited[v]:
                d = distance(towns[current], towns[v])
                if d < minimum:
                    minimum = d
                    nearest = v
        visited[nearest] = True
        length = length + minimum
        current = nearest
    return length + distance(towns[current], towns[start])


def main() -> None:
    towns: list[Point] = []
    seed = 1515
    for _ in range(N):
        seed = draw(seed)
        x = seed / 2147483.647
        seed = draw(seed)
        towns.append(Point(x, seed / 2147483.647))
    total = 0
    for start in range(150):
        total = total + math.floor(tour(towns, start))
    print(total)


main()
