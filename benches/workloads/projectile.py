from math import cos, pi, sin, sqrt

SPEEDS = 28
GRAVITY = 9.81
DRAG = 0.004
DT = 0.01


def reach(speed: float, angle: float) -> float:
    x = 0.0
    y = 0.0
    vx = speed * cos(angle)
    vy = speed * sin(angle)
    while y >= 0:
        v = sqrt(vx * vx + vy * vy)
        vx -= DRAG * v * vx * DT
        vy -= (GRAVITY + DRAG * v * vy) * DT
        x += vx * DT
        y += vy * DT
    return x


def main() -> None:
    total = 0.0
    angle_sum = 0
    for k in range(1, SPEEDS + 1):
        speed = 30 + 2.5 * k
        record = 0.0
        best_angle = 0
        for degrees in range(1, 90):
            distance = reach(speed, degrees * pi / 180)
            if distance > record:
                record = distance
                best_angle = degrees
        total += record
        angle_sum += best_angle
    print(f"{total / SPEEDS:.3f}")
    print(angle_sum)


main()
