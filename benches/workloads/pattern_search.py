BASES = "ACGT"


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def make_strand(n: int, seed: int) -> tuple[str, int]:
    strand = ""
    for _ in range(n):
        seed = draw(seed)
        strand = strand + BASES[seed % 4]
    return strand, seed


def occurrences(pattern: str, sequence: str) -> int:
    n = len(sequence)
    m = len(pattern)
    found = 0
    for i in range(n - m + 1):
        j = 0
        while j < m and sequence[i + j] == pattern[j]:
            j = j + 1
        if j == m:
            found = found + 1
    return found


def main() -> None:
    sequence, seed = make_strand(10000, 1953)
    total = 0
    for attempt in range(1, 331):
        pattern, seed = make_strand(3 + attempt % 5, seed)
        total = total + attempt * occurrences(pattern, sequence)
    print(total)


main()
