def hanoi(n: int, start: str, goal: str, spare: str) -> int:
    if n == 0:
        return 0
    return hanoi(n - 1, start, spare, goal) + 1 + hanoi(n - 1, spare, goal, start)


print(hanoi(22, "A", "C", "B"))
