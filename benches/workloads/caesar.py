def shift(text: str, key: int) -> str:
    result = ""
    for i in range(len(text)):
        c = text[i]
        if c >= "a" and c <= "z":
            result += chr((ord(c) - ord("a") + key) % 26 + ord("a"))
        else:
            result += c
    return result


def main() -> None:
    words = ["le chat", "un petit jardin", "bonjour", "attaque a l'aube", "zebre"]
    whole = 0
    for turn in range(1, 150001):
        word = words[turn % 5]
        if shift(shift(word, turn % 26), 26 - turn % 26) == word:
            whole += 1
    print(whole)


main()
