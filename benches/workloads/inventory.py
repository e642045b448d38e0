ITEMS = 500


class Item:
    __slots__ = ("price", "quantity", "sold")

    def __init__(self, quantity: int, price: int, sold: int) -> None:
        self.quantity = quantity
        self.price = price
        self.sold = sold


def draw(seed: int) -> int:
    return seed * 16807 % 2147483647


def reference(number: int) -> str:
    return chr(ord("A") + number % 26) + "-" + str(number)


def sell(item: Item, demand: int, takings: int) -> int:
    served = min(demand, item.quantity)
    item.quantity = item.quantity - served
    item.sold = item.sold + served
    return takings + served * item.price


def review(stock: dict[str, Item]) -> tuple[int, int]:
    value = 0
    record = 0
    for item in stock.values():
        value = value + item.quantity * item.price
        record = max(record, item.sold)
    return value, record


def main() -> None:
    stock: dict[str, Item] = {}
    seed = 99
    takings = 0
    total = 0
    for _ in range(380):
        for _ in range(1000):
            seed = draw(seed)
            key = reference(seed % ITEMS)
            seed = draw(seed)
            if key in stock:
                kind = seed % 20
                if kind <= 12:
                    takings = sell(stock[key], seed % 7 + 1, takings)
                elif kind <= 16:
                    stock[key].quantity = stock[key].quantity + 12
                elif kind <= 18:
                    stock[key].price = stock[key].price * 103 // 100
                else:
                    del stock[key]
            else:
                stock[key] = Item(20, seed % 900 + 100, 0)
        value, record = review(stock)
        total = total + value + record
    print(takings, total)


main()
