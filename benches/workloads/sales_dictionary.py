N = 300000


class Card:
    def __init__(self, spent: int, purchases: list[str]) -> None:
        self.spent = spent
        self.purchases = purchases


sales: dict[str, dict[str, int]] = {}
clients: dict[str, Card] = {}
prices = {"café": 6, "thé": 4, "pain": 1, "lait": 2, "crème": 3, "riz": 2, "pâtes": 2, "miel": 9}


def sell(town: str, product: str, client: str, quantity: int) -> None:
    if town not in sales:
        sales[town] = {}
    if product in sales[town]:
        sales[town][product] += quantity
    else:
        sales[town][product] = quantity
    if client not in clients:
        clients[client] = Card(0, [])
    card = clients[client]
    card.spent += quantity * prices[product]
    card.purchases.append(product)


def main() -> None:
    towns = ["Paris", "Lyon", "Orléans", "Nîmes", "Lille", "Brest", "Besançon"]
    products = ["café", "thé", "pain", "lait", "crème", "riz", "pâtes", "miel"]
    g = 61
    for _ in range(N):
        g = g * 48271 % 2147483647
        sell(towns[g % 7], products[g // 7 % 8], f"C{g // 56 % 2000}", g % 5 + 1)
    best = "C0"
    for c, card in clients.items():
        if card.spent > clients[best].spent:
            best = c
    print(best, clients[best].spent, len(clients[best].purchases), sales["Nîmes"]["thé"])


main()
