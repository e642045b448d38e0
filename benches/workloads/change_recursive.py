def change(s: int) -> int:
    if s == 0:
        return 0
    coins = [1, 3, 4]
    best = 99
    for i in range(len(coins)):
        if coins[i] <= s:
            attempt = 1 + change(s - coins[i])
            if attempt < best:  # noqa: PLR1730 (the same test as in the other languages)
                best = attempt
    return best


print(change(30))
