from collections import deque

PROJECTS = 125
TASKS = 1000


def topological_sort(successors: list[list[int]]) -> list[int]:
    n = len(successors)
    waits = [0] * n
    for u in range(n):
        for v in successors[u]:
            waits[v] += 1
    ready: deque[int] = deque()
    for u in range(n):
        if waits[u] == 0:
            ready.append(u)
    order: list[int] = []
    while ready:
        u = ready.popleft()
        order.append(u)
        for v in successors[u]:
            waits[v] -= 1
            if waits[v] == 0:
                ready.append(v)
    return order


def project_duration(successors: list[list[int]], durations: list[int]) -> int:
    earliest = [0] * len(durations)
    deadline = 0
    for u in topological_sort(successors):
        finish = earliest[u] + durations[u]
        deadline = max(deadline, finish)
        for v in successors[u]:
            earliest[v] = max(earliest[v], finish)
    return deadline


def main() -> None:
    seed = 1958
    total = 0
    for _ in range(PROJECTS):
        successors: list[list[int]] = [[] for _ in range(TASKS)]
        durations: list[int] = []
        for _ in range(TASKS):
            seed = seed * 48271 % 2147483647
            durations.append(seed % 20 + 1)
        for _ in range(4 * TASKS):
            seed = seed * 48271 % 2147483647
            u = seed % TASKS
            seed = seed * 48271 % 2147483647
            v = seed % TASKS
            if u < v:
                successors[u].append(v)
            elif v < u:
                successors[v].append(u)
        total += project_duration(successors, durations)
    print(total)


main()
