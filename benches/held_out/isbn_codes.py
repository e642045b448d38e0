BOOKS = 220000

seed = 2027


def draw(n: int) -> int:
    global seed
    seed = seed * 16807 % 2147483647
    return seed % n + 1


def check_key(digits: str) -> str:
    total = 0
    for i in range(9):
        total += (i + 1) * (ord(digits[i]) - ord("0"))
    if total % 11 == 10:
        return "X"
    return str(total % 11)


def without_dashes(isbn: str) -> str:
    clean = ""
    for c in isbn:
        if c != "-":
            clean += c
    return clean


def main() -> None:
    valid = 0
    last = ""
    for _ in range(BOOKS):
        isbn = "2-"
        for i in range(1, 9):
            isbn += str(draw(10) - 1)
            if i % 4 == 0:
                isbn += "-"
        isbn += "0123456789X"[draw(11) - 1]
        clean = without_dashes(isbn)
        if check_key(clean) == clean[9]:
            valid += 1
            last = isbn
    print(valid, last)


main()
