def colours(guess: str, secret: str) -> str:
    free = [True] * 5
    for i in range(5):
        if guess[i] == secret[i]:
            free[i] = False
    result = ""
    for i in range(5):
        colour = "G"
        if guess[i] == secret[i]:
            colour = "V"
        else:
            for j in range(5):
                if free[j] and secret[j] == guess[i]:
                    free[j] = False
                    colour = "J"
                    break
        result = result + colour
    return result


def main() -> None:
    words = ["élève", "crème", "forêt", "pêche", "bébés", "leçon", "hôtel", "mûres", "râpée", "étage"]
    grey = 0
    for _ in range(1500):
        for guess in words:
            for secret in words:
                if colours(guess, secret) == "GGGGG":
                    grey = grey + 1
    print(grey)


main()
