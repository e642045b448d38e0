ELECTIONS = 500
VOTERS = 500
CANDIDATES = ["Alice", "Bruno", "Camille", "David", "Emma", "Farid"]


# Each ballot goes to its first candidate who is still in the race.
def count(ballots: list[list[str]], eliminated: dict[str, bool]) -> dict[str, int]:
    votes: dict[str, int] = {}
    for name in CANDIDATES:
        if name not in eliminated:
            votes[name] = 0
    for ballot in ballots:
        for name in ballot:
            if name in votes:
                votes[name] += 1
                break
    return votes


def elect(ballots: list[list[str]]) -> str:
    eliminated: dict[str, bool] = {}
    for _ in range(len(CANDIDATES)):
        votes = count(ballots, eliminated)
        last = ""
        for name in CANDIDATES:
            if name in votes and (last == "" or votes[name] < votes[last]):
                last = name
        eliminated[last] = True
    # The last candidate to leave the race is the winner.
    return last


def main() -> None:
    seed = 1848
    wins: dict[str, int] = {}
    for name in CANDIDATES:
        wins[name] = 0
    for _ in range(ELECTIONS):
        ballots: list[list[str]] = []
        for _ in range(VOTERS):
            ballot = CANDIDATES.copy()
            for i in range(len(ballot) - 1, 0, -1):
                seed = seed * 48271 % 2147483647
                j = seed % (i + 1)
                ballot[i], ballot[j] = ballot[j], ballot[i]
            ballots.append(ballot)
        wins[elect(ballots)] += 1
    for name in CANDIDATES:
        print(name, wins[name])


main()
