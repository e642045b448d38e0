OPERATIONS = 650000
ACCOUNTS = 200
OVERDRAFT = 300

balances = [0] * ACCOUNTS
seed = 2002
refusals = 0


def draw(n: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n + 1


def deposit(account: int, amount: int) -> None:
    balances[account] += amount


def withdraw(account: int, amount: int) -> bool:
    global refusals
    if balances[account] - amount < -OVERDRAFT:
        refusals += 1
        return False
    balances[account] -= amount
    return True


def transfer(source: int, target: int, amount: int) -> None:
    if withdraw(source, amount):
        deposit(target, amount)


def main() -> None:
    for i in range(ACCOUNTS):
        balances[i] = 1000
    paid_out = 0
    for _ in range(OPERATIONS):
        account = draw(ACCOUNTS) - 1
        amount = draw(500)
        match draw(4):
            case 1:
                deposit(account, amount)
            case 2 | 3:
                if withdraw(account, amount):
                    paid_out += amount
            case _:
                transfer(account, draw(ACCOUNTS) - 1, amount)
    total = 0
    for i in range(ACCOUNTS):
        total += balances[i]
    print(total, paid_out, refusals)


main()
