"""The ranking of programs/wordle/entropie.algo, by the same algorithm."""

import sys
import unicodedata
from math import log2

WEIGHTS = [81, 27, 9, 3, 1]


def load(path: str) -> list[str]:
    words: dict[str, None] = {}
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            letters = unicodedata.normalize("NFD", line.strip())
            word = "".join(c for c in letters if not unicodedata.combining(c))
            if len(word) == 5 and all("a" <= c <= "z" for c in word):
                words[word] = None
    return list(words)


def colours(guess_word: str, secret_word: str) -> int:
    guess, secret = list(guess_word), list(secret_word)
    number = 0
    for i in range(5):
        if guess[i] == secret[i]:
            number = number + 2 * WEIGHTS[i]
            secret[i] = "-"
            guess[i] = "+"
    for i in range(5):
        if guess[i] in secret:
            number = number + WEIGHTS[i]
            secret[secret.index(guess[i])] = "-"
    return number


def entropy(guess: str, words: list[str]) -> float:
    counts = [0] * 243
    for secret in words:
        k = colours(guess, secret)
        counts[k] = counts[k] + 1
    bits = 0.0
    for count in counts:
        if count > 0:
            p = count / len(words)
            bits = bits - p * log2(p)
    return bits


def main() -> None:
    words = load(sys.argv[1])
    print(len(words), "mots de cinq lettres. Vous pouvez taper :")
    print("  un essai, pour connaître son entropie ;")
    print("  un essai et un secret, pour voir les couleurs (V vert, J jaune, G gris) ;")
    print("  « tous », pour classer toute la liste.")
    scores = [entropy(word, words) for word in words]
    for rank in range(1, 11):
        i = scores.index(max(scores))
        print(f"{rank:2}. {words[i]} : {scores[i]:.4f} bits")
        scores[i] = -1


main()
