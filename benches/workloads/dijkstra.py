import math

N = 4000


class Arc:
    __slots__ = ("target", "weight")

    def __init__(self, target: int, weight: int) -> None:
        self.target = target
        self.weight = weight


class Candidate:
    __slots__ = ("distance", "town")

    def __init__(self, town: int, distance: int) -> None:
        self.town = town
        self.distance = distance


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def insert(heap: list[Candidate], candidate: Candidate) -> None:
    heap.append(candidate)
    i = len(heap) - 1
    while i > 0 and heap[i].distance < heap[(i - 1) // 2].distance:
        parent = (i - 1) // 2
        heap[i], heap[parent] = heap[parent], heap[i]
        i = parent


def extract_minimum(heap: list[Candidate]) -> Candidate:
    heap[0], heap[-1] = heap[-1], heap[0]
    minimum = heap.pop()
    n = len(heap)
    i = 0
    while 2 * i + 1 < n:
        child = 2 * i + 1
        if child + 1 < n and heap[child + 1].distance < heap[child].distance:
            child = child + 1
        if heap[i].distance <= heap[child].distance:
            break
        heap[i], heap[child] = heap[child], heap[i]
        i = child
    return minimum


def distances_from(graph: list[list[Arc]], start: int) -> list[float]:
    distances = [math.inf] * N
    distances[start] = 0
    heap: list[Candidate] = []
    insert(heap, Candidate(start, 0))
    while heap:
        current = extract_minimum(heap)
        if current.distance == distances[current.town]:
            for arc in graph[current.town]:
                attempt = current.distance + arc.weight
                if attempt < distances[arc.target]:
                    distances[arc.target] = attempt
                    insert(heap, Candidate(arc.target, attempt))
    return distances


def main() -> None:
    seed = 11
    graph: list[list[Arc]] = [[] for _ in range(N)]
    for town in range(N):
        for _ in range(5):
            seed = draw(seed)
            target = seed % N
            seed = draw(seed)
            graph[town].append(Arc(target, seed % 100 + 1))
    total: float = 0
    for start in range(20):
        for distance in distances_from(graph, start):
            if distance < math.inf:
                total = total + distance
    print(total)


main()
