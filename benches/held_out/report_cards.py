import math

CLASSES = 4200
PUPILS = 30
WEIGHTS = [4, 3, 3, 2, 2, 1]


class Pupil:
    __slots__ = ("average", "marks", "rank")

    def __init__(self, marks: list[float], average: float, rank: int) -> None:
        self.marks = marks
        self.average = average
        self.rank = rank


def weighted_average(marks: list[float]) -> float:
    total = 0.0
    weight = 0
    for k in range(len(marks)):
        total += marks[k] * WEIGHTS[k]
        weight += WEIGHTS[k]
    return total / weight


def deviation(pupils: list[Pupil]) -> float:
    total = 0.0
    for pupil in pupils:
        total += pupil.average
    centre = total / PUPILS
    squares = 0.0
    for pupil in pupils:
        squares += (pupil.average - centre) ** 2
    return math.sqrt(squares / PUPILS)


def main() -> None:
    seed = 20
    praised = 0
    deviations = 0.0
    for _ in range(CLASSES):
        pupils: list[Pupil] = []
        for _ in range(PUPILS):
            marks: list[float] = []
            for _ in range(len(WEIGHTS)):
                seed = seed * 48271 % 2147483647
                marks.append(4 + (seed % 33) / 2)
            pupils.append(Pupil(marks, weighted_average(marks), 1))
        for i in range(PUPILS):
            for j in range(PUPILS):
                if pupils[j].average > pupils[i].average:
                    pupils[i].rank += 1
            if pupils[i].rank <= 3 and pupils[i].average >= 15:
                praised += 1
        deviations += deviation(pupils)
    print(praised, f"{deviations / CLASSES:.4f}")


main()
