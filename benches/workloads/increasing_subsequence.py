SEQUENCES = 40
TERMS = 1000


# The cell best[i] is the length of the best subsequence that ends at i.
def longest_increasing(t: list[int]) -> list[int]:
    n = len(t)
    best = [1] * n
    previous = [-1] * n
    last = 0
    for i in range(1, n):
        for j in range(i):
            if t[j] < t[i] and best[j] + 1 > best[i]:
                best[i] = best[j] + 1
                previous[i] = j
        if best[i] > best[last]:
            last = i
    chosen = [0] * best[last]
    for k in range(len(chosen) - 1, -1, -1):
        chosen[k] = t[last]
        last = previous[last]
    return chosen


def main() -> None:
    seed = 1935
    lengths = 0
    total = 0
    for _ in range(SEQUENCES):
        sequence: list[int] = []
        for _ in range(TERMS):
            seed = seed * 48271 % 2147483647
            sequence.append(seed % 10000)
        chosen = longest_increasing(sequence)
        lengths += len(chosen)
        for x in chosen:
            total += x
    print(lengths, total)


main()
