SEASONS = 1500
TEAMS = 20


class Team:
    __slots__ = ("conceded", "level", "name", "points", "scored")

    def __init__(self, name: str, level: int, points: int, scored: int, conceded: int) -> None:
        self.name = name
        self.level = level
        self.points = points
        self.scored = scored
        self.conceded = conceded


def note(team: Team, scored: int, conceded: int) -> None:
    team.scored += scored
    team.conceded += conceded
    if scored > conceded:
        team.points += 3
    elif scored == conceded:
        team.points += 1


def is_ahead(a: Team, b: Team) -> bool:
    if a.points != b.points:
        return a.points > b.points
    return a.scored - a.conceded > b.scored - b.conceded


def rank(teams: list[Team]) -> None:
    for i in range(TEAMS - 1):
        best = i
        for j in range(i + 1, TEAMS):
            if is_ahead(teams[j], teams[best]):
                best = j
        teams[i], teams[best] = teams[best], teams[i]


def main() -> None:
    seed = 1998
    total = 0
    for _ in range(SEASONS):
        teams: list[Team] = []
        for i in range(1, TEAMS + 1):
            teams.append(Team(f"Club {i}", 3 + i % 3, 0, 0, 0))
        for i in range(TEAMS):
            for j in range(TEAMS):
                if i != j:
                    seed = seed * 48271 % 2147483647
                    home = seed % (teams[i].level + 1)
                    seed = seed * 48271 % 2147483647
                    away = seed % teams[j].level
                    note(teams[i], home, away)
                    note(teams[j], away, home)
        rank(teams)
        total += teams[0].points
    print(total)
    for i in range(3):
        print(teams[i].name, teams[i].points)


main()
