class Fraction:
    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def gcd(a: int, b: int) -> int:
    while True:
        rest = a % b
        a = b
        b = rest
        if b == 0:
            return a


def reduce(n: int, d: int) -> Fraction:
    divisor = gcd(n, d)
    return Fraction(n // divisor, d // divisor)


def add(p: Fraction, q: Fraction) -> Fraction:
    return reduce(
        p.numerator * q.denominator + q.numerator * p.denominator,
        p.denominator * q.denominator,
    )


def multiply(p: Fraction, q: Fraction) -> Fraction:
    return reduce(p.numerator * q.numerator, p.denominator * q.denominator)


def horner(polynomial: list[Fraction], x: Fraction) -> Fraction:
    image = Fraction(0, 1)
    for i in range(len(polynomial) - 1, -1, -1):
        image = add(multiply(image, x), polynomial[i])
    return image


def split(p: Fraction) -> tuple[int, Fraction]:
    return (
        p.numerator // p.denominator,
        Fraction(p.numerator % p.denominator, p.denominator),
    )


def main() -> None:
    seed = 42
    total = 0
    for _ in range(3400):
        polynomial: list[Fraction] = []
        for _ in range(6):
            seed = draw(seed)
            polynomial.append(reduce(seed % 19 + 1, seed % 10 + 1))
        for k in range(1, 13):
            units, rest = split(horner(polynomial, reduce(k, 7)))
            total = (total + units + rest.numerator) % 1000000007
    print(total)


main()
