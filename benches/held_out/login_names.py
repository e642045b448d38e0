STUDENTS = 240000
CONSONANTS = "bdlmnrst"
VOWELS = "aeiou"

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def invent(syllables: int) -> str:
    word = ""
    for _ in range(syllables):
        word += CONSONANTS[draw(8) - 1] + VOWELS[draw(5) - 1]
    return word[0].upper() + word[1:]


def assign(taken: dict[str, int], first: str, last: str) -> str:
    base = (first[0] + last[:4]).lower()
    if base in taken:
        taken[base] += 1
        return base + str(taken[base])
    taken[base] = 1
    return base


def main() -> None:
    taken: dict[str, int] = {}
    signs = 0
    login = ""
    for _ in range(STUDENTS):
        first = invent(2)
        last = invent(1 + draw(3))
        login = assign(taken, first, last)
        signs += len(login)
    record = 0
    for count in taken.values():
        record = max(record, count)
    print(signs, record, login)


main()
