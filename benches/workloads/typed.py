from typing import Final

N: Final = 200


def gcd(a: int, b: int) -> int:
    while b != 0:
        remainder = a % b
        a = b
        b = remainder
    return a


def mean(t: list[int]) -> float:
    total = 0
    for i in range(N):
        total = total + t[i]
    return total / N


def count_above(t: list[int], threshold: float) -> int:
    count = 0
    for i in range(N):
        if t[i] > threshold:
            count = count + 1
    return count


def main() -> None:
    divisors = [0] * N
    seed = 1
    total = 0
    for _ in range(3500):
        for i in range(N):
            seed = seed * 16807 % 2147483647
            divisors[i] = gcd(seed % 1000, i + 1)
        threshold = mean(divisors)
        total = total + count_above(divisors, threshold)
    print(total)


main()
