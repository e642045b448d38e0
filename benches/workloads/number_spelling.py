CHEQUES = 620000
UNITS = [
    "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix",
    "onze", "douze", "treize", "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf",
]
TENS = [
    "dix", "vingt", "trente", "quarante", "cinquante", "soixante", "soixante",
    "quatre-vingt", "quatre-vingt",
]


def below_hundred(n: int) -> str:
    if n < 20:
        return UNITS[n - 1]
    d = n // 10
    u = n % 10
    if d == 7 or d == 9:
        u += 10
    if u == 0:
        return TENS[d - 1]
    if (u == 1 or u == 11) and d < 8:
        return TENS[d - 1] + " et " + UNITS[u - 1]
    return TENS[d - 1] + "-" + UNITS[u - 1]


def join(left: str, right: str) -> str:
    if left == "":
        return right
    return left + " " + right


def below_thousand(n: int) -> str:
    words = ""
    if n >= 200:
        words = UNITS[n // 100 - 1] + " cent"
    elif n >= 100:
        words = "cent"
    if n % 100 > 0:
        words = join(words, below_hundred(n % 100))
    return words


# The number lies between 1 and 999999.
def spell(n: int) -> str:
    words = ""
    if n >= 2000:
        words = below_thousand(n // 1000) + " mille"
    elif n >= 1000:
        words = "mille"
    rest = n % 1000
    if rest > 0:
        words = join(words, below_thousand(rest))
    if rest % 100 == 80 or (rest % 100 == 0 and rest >= 200):
        words += "s"
    return words


def main() -> None:
    seed = 1990
    characters = 0
    longest = ""
    for _ in range(CHEQUES):
        seed = seed * 48271 % 2147483647
        amount = spell(seed % 999998 + 2) + " euros"
        characters += len(amount)
        if len(amount) > len(longest):
            longest = amount
    print(characters)
    print(longest)


main()
