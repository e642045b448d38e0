TRIALS = 2200
N = 1000
BLUE = 1
WHITE = 2

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def arrange(t: list[int], swaps: int) -> int:
    b = 0
    i = 0
    r = N - 1
    while i <= r:
        if t[i] == BLUE:
            t[b], t[i] = t[i], t[b]
            swaps += 1
            b += 1
            i += 1
        elif t[i] == WHITE:
            i += 1
        else:
            t[r], t[i] = t[i], t[r]
            swaps += 1
            r -= 1
    return swaps


def is_arranged(t: list[int]) -> bool:
    for i in range(1, N):
        if t[i - 1] > t[i]:
            return False
    return True


def main() -> None:
    balls = [0] * N
    swaps = 0
    passed = 0
    for _ in range(TRIALS):
        for i in range(N):
            balls[i] = draw(3)
        swaps = arrange(balls, swaps)
        if is_arranged(balls):
            passed += 1
    print(passed, swaps)


main()
