import math


class Ball:
    __slots__ = ("bounces", "position", "speed")

    def __init__(self, position: float, speed: float, bounces: int) -> None:
        self.position = position
        self.speed = speed
        self.bounces = bounces


def main() -> None:
    balls: list[Ball] = []
    seed = 1
    for _ in range(1000):
        seed = seed * 16807 % 2147483647
        balls.append(Ball(seed % 100 + 0.5, seed % 37 - 18.25, 0))
    for _ in range(3200):
        for i in range(len(balls)):
            balls[i].position = balls[i].position + balls[i].speed * 0.125
            if balls[i].position < 0.0 or balls[i].position > 100.0:
                balls[i].speed = -balls[i].speed
                balls[i].bounces = balls[i].bounces + 1
    bounces = 0
    total = 0.0
    for ball in balls:
        bounces = bounces + ball.bounces
        total = total + ball.position
    print(bounces, math.floor(total))


main()
