SENTENCES = 58000
WORDS = [
    "le",
    "chat",
    "mange",
    "une",
    "souris",
    "grise",
    "dans",
    "un",
    "grand",
    "jardin",
    "avec",
    "trois",
    "amis",
    "pendant",
    "chaque",
    "printemps",
]


def translate_word(word: str) -> str:
    i = 0
    while i < len(word) and word[i] not in "aeiouy":
        i += 1
    if i == 0:
        return word + "way"
    return word[i:] + word[:i] + "ay"


def translate(sentence: str) -> str:
    result = ""
    word = ""
    for c in sentence:
        if c == " " or c == ".":
            result += translate_word(word) + c
            word = ""
        else:
            word += c
    return result[0].upper() + result[1:]


def main() -> None:
    seed = 26
    letters = 0
    for _ in range(SENTENCES):
        sentence = ""
        for i in range(1, 9):
            seed = seed * 48271 % 2147483647
            sentence += WORDS[seed % len(WORDS)]
            if i < 8:
                sentence += " "
        translation = translate(sentence + ".")
        letters += len(translation)
    print(letters)
    print(translation)


main()
