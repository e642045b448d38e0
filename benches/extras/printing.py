def main() -> None:
    for i in range(1, 1000001):
        print("ligne", i)


main()
