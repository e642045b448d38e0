def encrypt(message: str, shift: int) -> str:
    result = ""
    for i in range(len(message)):
        c = message[i].upper()
        if "A" <= c <= "Z":
            c = chr((ord(c) - 65 + shift) % 26 + 65)
        result = result + c
    return result


def main() -> None:
    message = ""
    seed = 1
    for _ in range(500):
        seed = seed * 16807 % 2147483647
        if seed % 6 == 0:
            message = message + " "
        else:
            message = message + chr(97 + seed % 26)
    total = 0
    for shift in range(1, 2301):
        for c in encrypt(message, shift):
            total = (total * 31 + ord(c)) % 1000003
    print(total)


main()
