"""Stands for Python's turtle, which needs a screen. It lists what is drawn in traits.txt."""

import math

state = {"x": 0.0, "y": 0.0, "heading": 0.0, "down": True, "colour": "black"}
strokes = []


def goto(x, y=None):
    x, y = x if y is None else (x, y)
    if state["down"]:
        strokes.append((state["x"], state["y"], x, y, state["colour"]))
    state.update(x=x, y=y)


def forward(distance):
    angle = math.radians(state["heading"])
    goto(state["x"] + distance * math.cos(angle), state["y"] + distance * math.sin(angle))


def pen(former=None):
    state.update(former or {})
    return {key: state[key] for key in ("down", "colour")}


def done():
    with open("traits.txt", "w") as file:
        for *numbers, colour in strokes:
            print(*(round(number) for number in numbers), colour, file=file)


class Canvas:
    def find_all(self):
        return []


backward = lambda distance: forward(-distance)
left = lambda degrees: state.update(heading=state["heading"] + degrees)
right = lambda degrees: left(-degrees)
penup = lambda: state.update(down=False)
pendown = lambda: state.update(down=True)
pencolor = lambda colour: state.update(colour=colour)
position = lambda: (state["x"], state["y"])
dot = lambda size: goto(position())
clear = strokes.clear
getcanvas = Canvas
mode = tracer = update = hideturtle = setworldcoordinates = lambda *_: None
