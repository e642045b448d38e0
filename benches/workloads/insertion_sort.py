def sort(t: list[int]) -> list[int]:
    for i in range(1, len(t)):
        x = t[i]
        j = i - 1
        while j >= 0 and t[j] > x:
            t[j + 1] = t[j]
            j = j - 1
        t[j + 1] = x
    return t


def main() -> None:
    t = sort([i * 7919 % 10007 for i in range(1, 5001)])
    print(t[0] + t[2499] + t[4999])


main()
