def main() -> None:
    n = 3000000
    prime = [True] * (n + 1)
    count = 0
    for i in range(2, n + 1):
        if prime[i]:
            count = count + 1
            j = i * i
            while j <= n:
                prime[j] = False
                j = j + i
    print(count)


main()
