MESSAGES = 90000
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ "
SIGNALS = [
    ".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..",
    ".---", "-.-", ".-..", "--", "-.", "---", ".--.", "--.-", ".-.",
    "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--..", "/",
]
WORDS = [
    "NAVIRE", "EN", "VUE", "CAP", "AU", "NORD", "BRUME", "PHARE", "QUAI",
    "VENT", "FORT", "JETEZ", "ANCRE",
]


def encode(message: str, to_morse: dict[str, str]) -> str:
    result = ""
    for letter in message:
        result += to_morse[letter] + " "
    return result


def decode(morse: str, to_letter: dict[str, str]) -> str:
    result = ""
    signal = ""
    for sign in morse:
        if sign == " ":
            result += to_letter[signal]
            signal = ""
        else:
            signal += sign
    return result


def main() -> None:
    to_morse: dict[str, str] = {}
    to_letter: dict[str, str] = {}
    for i, letter in enumerate(ALPHABET):
        to_morse[letter] = SIGNALS[i]
        to_letter[SIGNALS[i]] = letter

    seed = 1844
    received = 0
    signs = 0
    for _ in range(MESSAGES):
        message = "ICI"
        for _ in range(4):
            seed = seed * 16807 % 2147483647
            message += " " + WORDS[seed % len(WORDS)]
        morse = encode(message, to_morse)
        signs += len(morse)
        if decode(morse, to_letter) == message:
            received += 1
    print(received, signs)


main()
