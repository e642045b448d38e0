import sys
from collections import deque


def sum_of_distances(neighbours: list[list[int]], start: int) -> int:
    distance = [-1] * len(neighbours)
    distance[start] = 0
    total = 0
    queue = deque([start])
    while queue:
        s = queue.popleft()
        total = total + distance[s]
        for v in neighbours[s]:
            if distance[v] < 0:
                distance[v] = distance[s] + 1
                queue.append(v)
    return total


def explore(neighbours: list[list[int]], s: int, visited: list[bool]) -> int:
    visited[s] = True
    reached = 1
    for v in neighbours[s]:
        if not visited[v]:
            reached = reached + explore(neighbours, v, visited)
    return reached


def main() -> None:
    sys.setrecursionlimit(20000)
    n = 2000
    neighbours: list[list[int]] = []
    seed = 1
    for s in range(n):
        neighbours.append([])
        for _ in range(4):
            seed = seed * 16807 % 2147483647
            neighbours[s].append(seed % n)
    distances = 0
    reached = 0
    for start in range(250):
        distances = distances + sum_of_distances(neighbours, start)
        visited = [False] * n
        reached = reached + explore(neighbours, start, visited)
    print(distances, reached)


main()
