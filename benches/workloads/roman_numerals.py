NUMBERS = 120000
VALUES = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]
SYMBOLS = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]


def to_roman(n: int) -> str:
    roman = ""
    for i in range(len(VALUES)):
        while n >= VALUES[i]:
            roman += SYMBOLS[i]
            n -= VALUES[i]
    return roman


def value_of(letter: str) -> int:
    match letter:
        case "I":
            return 1
        case "V":
            return 5
        case "X":
            return 10
        case "L":
            return 50
        case "C":
            return 100
        case "D":
            return 500
        case _:
            return 1000


def to_decimal(roman: str) -> int:
    n = 0
    previous = 0
    for i in range(len(roman) - 1, -1, -1):
        value = value_of(roman[i])
        if value < previous:
            n -= value
        else:
            n += value
        previous = value
    return n


def main() -> None:
    seed = 753
    right = 0
    letters = 0
    longest = ""
    for _ in range(NUMBERS):
        seed = seed * 48271 % 2147483647
        n = seed % 3999 + 1
        roman = to_roman(n)
        letters += len(roman)
        if len(roman) > len(longest):
            longest = roman
        if to_decimal(roman) == n:
            right += 1
    print(right, letters)
    print(longest)


main()
