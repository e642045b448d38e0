SYLLABLES = ["ba", "to", "ri", "mon", "cha", "pe", "lu"]


def mirror(word: str) -> str:
    backwards = ""
    for letter in word:
        backwards = letter + backwards
    return backwards


def main() -> None:
    counts: dict[str, int] = {}
    seed = 7
    lengths = 0
    for turn in range(1, 120001):
        word = ""
        for _ in range(3):
            seed = seed * 48271 % 2147483647
            word += SYLLABLES[seed % 7]
        word = mirror(word) + "-" + str(turn % 10)
        for i in range(len(word) - 2):
            piece = word[i : i + 3]
            if piece in counts:
                counts[piece] += 1
            else:
                counts[piece] = 1
        lengths += len(word.upper())
    print(len(counts), lengths)


main()
