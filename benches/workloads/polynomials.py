from __future__ import annotations

PRODUCTS = 3200


# A polynomial is a list of terms, from the highest degree to the lowest.
class Term:
    __slots__ = ("coefficient", "degree", "next")

    def __init__(self, coefficient: int, degree: int, rest: Term | None) -> None:
        self.coefficient = coefficient
        self.degree = degree
        self.next = rest


def add_term(head: Term | None, coefficient: int, degree: int) -> Term | None:
    previous: Term | None = None
    p = head
    while p is not None and p.degree > degree:
        previous = p
        p = p.next
    if p is not None and p.degree == degree:
        p.coefficient += coefficient
        return head
    term = Term(coefficient, degree, p)
    if previous is None:
        return term
    previous.next = term
    return head


def multiply(a: Term | None, b: Term | None) -> Term | None:
    product: Term | None = None
    p = a
    while p is not None:
        q = b
        while q is not None:
            product = add_term(
                product, p.coefficient * q.coefficient, p.degree + q.degree
            )
            q = q.next
        p = p.next
    return product


def derivative_at_one(p: Term | None) -> int:
    total = 0
    while p is not None:
        total += p.coefficient * p.degree
        p = p.next
    return total


def main() -> None:
    seed = 314
    total = 0
    for _ in range(PRODUCTS):
        a: Term | None = None
        b: Term | None = None
        for _ in range(15):
            seed = seed * 48271 % 2147483647
            a = add_term(a, seed % 9 + 1, seed % 40)
            seed = seed * 48271 % 2147483647
            b = add_term(b, seed % 9 + 1, seed % 40)
        product = multiply(a, b)
        total += derivative_at_one(product)
    print(total)


main()
