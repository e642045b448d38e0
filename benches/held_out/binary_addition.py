SUMS = 60000


def to_binary(n: int) -> str:
    bits = ""
    while True:
        if n % 2 == 0:
            bits = "0" + bits
        else:
            bits = "1" + bits
        n //= 2
        if n == 0:
            return bits


def add(a: str, b: str) -> str:
    while len(a) < len(b):
        a = "0" + a
    while len(b) < len(a):
        b = "0" + b
    total = ""
    carry = 0
    for i in range(len(a) - 1, -1, -1):
        column = carry
        if a[i] == "1":
            column += 1
        if b[i] == "1":
            column += 1
        total = str(column % 2) + total
        carry = column // 2
    if carry == 1:
        total = "1" + total
    return total


def main() -> None:
    seed = 101
    right = 0
    bit_count = 0
    for _ in range(SUMS):
        seed = seed * 48271 % 2147483647
        x = seed % 65536
        seed = seed * 48271 % 2147483647
        y = seed % 65536
        total = add(to_binary(x), to_binary(y))
        bit_count += len(total)
        if total == to_binary(x + y):
            right += 1
    print(right, bit_count)
    print(total)


main()
