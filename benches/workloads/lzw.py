MESSAGES = 1800
ALPHABET = "abcdefghijklmnopqrstuvwxyz "
WORDS = ["le", "un", "chat", "chien", "regarde", "poursuit", "petit", "jardin", "dans"]


def compress(message: str) -> list[int]:
    numbers: dict[str, int] = {}
    for i in range(len(ALPHABET)):
        numbers[ALPHABET[i]] = i
    following = len(ALPHABET)
    codes: list[int] = []
    pattern = ""
    for letter in message:
        longer = pattern + letter
        if longer in numbers:
            pattern = longer
        else:
            codes.append(numbers[pattern])
            numbers[longer] = following
            following += 1
            pattern = letter
    codes.append(numbers[pattern])
    return codes


def decompress(codes: list[int]) -> str:
    patterns = list(ALPHABET)
    previous = patterns[codes[0]]
    message = previous
    for i in range(1, len(codes)):
        if codes[i] < len(patterns):
            pattern = patterns[codes[i]]
        else:
            pattern = previous + previous[0]
        message += pattern
        patterns.append(previous + pattern[0])
        previous = pattern
    return message


def main() -> None:
    seed = 84
    before = 0
    after = 0
    intact = 0
    for _ in range(MESSAGES):
        message = ""
        for _ in range(150):
            seed = seed * 48271 % 2147483647
            message += WORDS[seed % len(WORDS)] + " "
        codes = compress(message)
        before += len(message)
        after += len(codes)
        if decompress(codes) == message:
            intact += 1
    print(before, after, intact)


main()
