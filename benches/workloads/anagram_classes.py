WORDS = 220000
LETTERS = "aeeilnorstu"


# Two words are anagrams when their letters are the same once sorted.
def signature(word: str) -> str:
    ordered = ""
    for letter in word:
        n = len(ordered)
        k = 0
        while k < n and ordered[k] < letter:
            k += 1
        ordered = ordered[:k] + letter + ordered[k:]
    return ordered


def main() -> None:
    seed = 1960
    families: dict[str, list[str]] = {}
    for _ in range(WORDS):
        word = ""
        seed = seed * 48271 % 2147483647
        letter_count = 4 + seed % 4
        for _ in range(letter_count):
            seed = seed * 48271 % 2147483647
            word += LETTERS[seed % len(LETTERS)]
        key = signature(word)
        if key not in families:
            families[key] = [word]
        elif word not in families[key]:
            families[key].append(word)
    distinct = 0
    record = 0
    best = ""
    for key, family in families.items():
        size = len(family)
        distinct += size
        if size > record or (size == record and key < best):
            record = size
            best = key
    print(len(families), distinct)
    print(best, record, families[best][0])


main()
