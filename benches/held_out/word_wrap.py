SENTENCES = 17000
WIDTH = 30
LETTERS = "abcdefghijklmnopqrstuvwxyz"

seed = 1789


def draw(n: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n + 1


def invent_sentence(word_count: int) -> str:
    sentence = ""
    for _ in range(word_count):
        for _ in range(draw(9)):
            sentence += LETTERS[draw(26) - 1]
        sentence += " "
    return sentence


# Each word of the sentence is followed by a space.
def wrap(sentence: str) -> list[str]:
    result = []
    line = ""
    word = ""
    for character in sentence:
        if character != " ":
            word += character
        else:
            if line == "":
                line = word
            elif len(line) + 1 + len(word) <= WIDTH:
                line = line + " " + word
            else:
                result.append(line)
                line = word
            word = ""
    result.append(line)
    return result


def main() -> None:
    line_count = 0
    full = 0
    last = ""
    for _ in range(SENTENCES):
        for line in wrap(invent_sentence(10 + draw(20))):
            line_count += 1
            if len(line) == WIDTH:
                full += 1
                last = line
    print(line_count, full)
    print(last)


main()
