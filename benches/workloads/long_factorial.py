def multiply(digits: list[int], factor: int) -> None:
    carry = 0
    for i in range(len(digits)):
        product = digits[i] * factor + carry
        digits[i] = product % 10
        carry = product // 10
    while carry > 0:
        digits.append(carry % 10)
        carry = carry // 10


def main() -> None:
    digits = [1]
    for n in range(2, 1751):
        multiply(digits, n)
    total = 0
    for digit in digits:
        total = total + digit
    print(len(digits), total)


main()
