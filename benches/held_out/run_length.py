LINES = 35000
COLOURS = "BNRV"


def compress(line: str) -> str:
    result = ""
    count = 1
    for i in range(1, len(line)):
        if line[i] == line[i - 1]:
            count += 1
        else:
            result += str(count) + line[i - 1]
            count = 1
    return result + str(count) + line[-1]


def expand(text: str) -> str:
    line = ""
    digits = ""
    for c in text:
        if "0" <= c <= "9":
            digits += c
        else:
            for _ in range(int(digits)):
                line += c
            digits = ""
    return line


def main() -> None:
    seed = 17
    right = 0
    saved = 0
    for _ in range(LINES):
        line = ""
        colour = "B"
        for _ in range(40):
            seed = seed * 48271 % 2147483647
            if seed % 3 == 0:
                colour = COLOURS[seed % 4]
            line += colour
        short = compress(line)
        saved += len(line) - len(short)
        if expand(short) == line:
            right += 1
    print(right, saved)
    print(short)


main()
