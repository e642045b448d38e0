LOANS = 3600
PRECISION = 0.000000001


def balance_due(capital: float, payment: float, rate: float, months: int) -> float:
    balance = capital
    for _ in range(months):
        interest = balance * rate / 12
        balance = balance + interest - payment
    return balance


# Bisection finds the yearly rate at which the last payment clears the debt.
def find_rate(capital: float, payment: float, months: int) -> float:
    low = 0.0
    high = 0.5
    while high - low > PRECISION:
        middle = (low + high) / 2
        if balance_due(capital, payment, middle, months) > 0:
            high = middle
        else:
            low = middle
    return (low + high) / 2


def main() -> None:
    seed = 1789
    total = 0.0
    dearest = 0.0
    for _ in range(LOANS):
        seed = seed * 48271 % 2147483647
        capital = 20000.0 + seed % 200000
        seed = seed * 48271 % 2147483647
        months = 12 * (5 + seed % 16)
        seed = seed * 48271 % 2147483647
        payment = capital * (1.05 + (seed % 40) / 100) / months
        rate = find_rate(capital, payment, months)
        total += rate
        dearest = max(dearest, rate)
    print(f"{100 * total / LOANS:.4f} {100 * dearest:.4f}")


main()
