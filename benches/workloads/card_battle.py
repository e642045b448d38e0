GAMES = 2000
CARDS = 32
MAX_ROUNDS = 500

seed = 1515


class Card:
    def __init__(self, value: int) -> None:
        self.value = value
        self.next: Card | None = None


class Pile:
    def __init__(self) -> None:
        self.top: Card | None = None
        self.bottom: Card | None = None


def draw(n: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n + 1


def put_under(pile: Pile, value: int) -> None:
    card = Card(value)
    if pile.bottom is None:
        pile.top = card
    else:
        pile.bottom.next = card
    pile.bottom = card


def take(pile: Pile) -> int:
    card = pile.top
    assert card is not None
    pile.top = card.next
    if pile.top is None:
        pile.bottom = None
    return card.value


def collect(source: Pile, target: Pile) -> None:
    while source.top is not None:
        value = take(source)
        put_under(target, value)


def empty(pile: Pile) -> None:
    while pile.top is not None:
        take(pile)


def deal(north: Pile, south: Pile) -> None:
    deck = [0] * CARDS
    for i in range(CARDS):
        deck[i] = 7 + i % 8
    for i in range(CARDS - 1, 0, -1):
        j = draw(i + 1) - 1
        deck[i], deck[j] = deck[j], deck[i]
    for i in range(0, CARDS, 2):
        put_under(north, deck[i])
        put_under(south, deck[i + 1])


def main() -> None:
    north_wins = 0
    south_wins = 0
    total_rounds = 0
    north = Pile()
    south = Pile()
    pot = Pile()
    for _ in range(GAMES):
        deal(north, south)
        rounds = 0
        while north.top is not None and south.top is not None and rounds < MAX_ROUNDS:
            a = take(north)
            b = take(south)
            # The cards fall in a random order, so that a game does not loop.
            if draw(2) == 1:
                put_under(pot, a)
                put_under(pot, b)
            else:
                put_under(pot, b)
                put_under(pot, a)
            # After a tie, the cards stay on the table.
            if a > b:
                collect(pot, north)
            elif b > a:
                collect(pot, south)
            rounds += 1
        if north.top is not None and south.top is None:
            north_wins += 1
        elif south.top is not None and north.top is None:
            south_wins += 1
        total_rounds += rounds
        empty(north)
        empty(south)
        empty(pot)
    print(north_wins, south_wins, total_rounds)


main()
