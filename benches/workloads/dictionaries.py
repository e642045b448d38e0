from typing import TypeVar

Key = TypeVar("Key")


def count(values: list[Key]) -> dict[Key, int]:
    counts: dict[Key, int] = {}
    for x in values:
        if x in counts:
            counts[x] = counts[x] + 1
        else:
            counts[x] = 1
    return counts


def equal_pairs(counts: dict[Key, int]) -> int:
    pairs = 0
    for n in counts.values():
        pairs = pairs + n * (n - 1) // 2
    return pairs


def main() -> None:
    syllables = ["ba", "che", "di", "fo", "gu", "lan", "mi", "non", "pou", "ra", "si", "tre"]
    seed = 1
    words: list[str] = []
    numbers: list[int] = []
    for _ in range(20000):
        seed = seed * 16807 % 2147483647
        words.append(syllables[seed % 12] + syllables[seed % 11] + syllables[seed % 7])
        numbers.append(seed % 5000 * 37)
    word_pairs = 0
    number_pairs = 0
    for _ in range(80):
        word_pairs = word_pairs + equal_pairs(count(words))
        number_pairs = number_pairs + equal_pairs(count(numbers))
    print(word_pairs, number_pairs)


main()
