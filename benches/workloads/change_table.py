def main() -> None:
    coins = [1, 3, 4, 10, 25]
    total = 700000
    m = [0] * (total + 1)
    for s in range(1, total + 1):
        m[s] = total
        for i in range(len(coins)):
            p = coins[i]
            if p == s:
                m[s] = 1
            elif p < s and m[s - p] + 1 < m[s]:
                m[s] = m[s - p] + 1
    print(m[total])


main()
