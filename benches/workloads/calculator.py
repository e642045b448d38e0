M = 10007


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def invent(depth: int, seed: int) -> tuple[str, int]:
    seed = draw(seed)
    if depth == 0:
        return str(seed % 10), seed
    signs = "+-*"
    sign = signs[seed % 3]
    left, seed = invent(depth - 1, seed)
    right, seed = invent(depth - 1, seed)
    if seed % 2 == 0:
        return "(" + left + sign + right + ")", seed
    return left + sign + right, seed


def priority(sign: str) -> int:
    if sign == "*":
        return 2
    elif sign in ("+", "-"):
        return 1
    else:
        return 0


def to_postfix(expression: str) -> str:
    postfix = ""
    stack: list[str] = []
    for c in expression:
        if "0" <= c <= "9":
            postfix = postfix + c
        elif c == "(":
            stack.append(c)
        elif c == ")":
            while stack[-1] != "(":
                postfix = postfix + stack.pop()
            stack.pop()
        else:
            while stack and priority(stack[-1]) >= priority(c):
                postfix = postfix + stack.pop()
            stack.append(c)
    while stack:
        postfix = postfix + stack.pop()
    return postfix


def evaluate(postfix: str) -> int:
    stack: list[int] = []
    for c in postfix:
        if "0" <= c <= "9":
            stack.append(ord(c) - ord("0"))
        else:
            b = stack.pop()
            a = stack.pop()
            if c == "+":
                stack.append((a + b) % M)
            elif c == "-":
                stack.append((a - b) % M)
            elif c == "*":
                stack.append((a * b) % M)
    return stack.pop()


def main() -> None:
    seed = 5
    total = 0
    for _ in range(14000):
        expression, seed = invent(4, seed)
        total = total + evaluate(to_postfix(expression))
    print(total)


main()
