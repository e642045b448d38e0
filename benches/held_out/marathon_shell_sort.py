from dataclasses import dataclass

RUNNERS = 2000
RACES = 140


@dataclass
class Runner:
    bib: int
    age: int
    time: int


def precedes(a: Runner, b: Runner) -> bool:
    return a.time < b.time or (a.time == b.time and a.bib < b.bib)


def shell_sort(t: list[Runner], n: int) -> None:
    gap = 1
    while gap < n // 3:
        gap = 3 * gap + 1
    while gap >= 1:
        for i in range(gap, n):
            current = t[i]
            j = i
            while j >= gap and precedes(current, t[j - gap]):
                t[j] = t[j - gap]
                j -= gap
            t[j] = current
        gap //= 3


def first_veteran_rank(t: list[Runner], n: int) -> int:
    for i in range(n):
        if t[i].age >= 65:
            return i + 1
    return 0


def main() -> None:
    runners = [Runner(0, 0, 0)] * RUNNERS
    seed = 42195
    medians = 0
    ranks = 0
    for _ in range(RACES):
        for i in range(RUNNERS):
            seed = seed * 48271 % 2147483647
            age = 18 + seed % 55
            seed = seed * 48271 % 2147483647
            runners[i] = Runner(i + 1, age, 7500 + 20 * age + seed % 9000)
        shell_sort(runners, RUNNERS)
        medians += runners[RUNNERS // 2 - 1].time
        ranks += first_veteran_rank(runners, RUNNERS)
    print(medians, ranks, runners[0].bib)


main()
