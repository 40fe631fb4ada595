"""Stencil, blend and depth effects as small scenes."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from .case import COMPARES, Case, Color, Face, State, Stencil, blend, stencil
from .families import Builder
from .scene import BALL, CARD, CUBE, TORUS, Mesh, Pass, Scene

RED, GREEN, BLUE = (230, 40, 40, 255), (40, 220, 60, 255), (50, 80, 240, 255)
WHITE, GREY, YELLOW = (255, 255, 255, 255), (150, 150, 150, 255), (255, 220, 0, 255)
GLOW = (200, 130, 40, 255)

FADE = State(zwrite=False, blend=blend("SrcAlpha", "OneMinusSrcAlpha"))
DEPTH_ONLY = Pass(State(color_mask=""))
PRESETS = {
    "alpha": ("SrcAlpha", "OneMinusSrcAlpha"), "additive": ("SrcAlpha", "One"), "fulladditive": ("One", "One"),
    "softadditive": ("OneMinusDstColor", "One"), "multiply": ("DstColor", "Zero"), "multiply2x": ("DstColor", "SrcColor"),
}  # fmt: skip


def solid(color: Color, **state: Any) -> Pass:
    return Pass(State(**state), color, lit=True)


def glass(color: Color, state: State = FADE) -> Pass:
    return Pass(state, (*color[:3], 128), lit=True)


TWO_PASS = (DEPTH_ONLY, glass(GREEN))
SILHOUETTE = (
    solid(GREEN, stencil=stencil(2, passed="Replace")),
    Pass(FADE._replace(ztest="Greater", stencil=stencil(2, "NotEqual")), (255, 0, 0, 128)),
)
OUTLINE_ALL = (Pass(State(cull="Front"), YELLOW, inflate=0.2), solid(GREEN))
OUTLINE_OUTER = (Pass(State(cull="Front", zwrite=False), YELLOW, inflate=0.2), solid(GREEN))
OUTLINE_OCCLUDED = (
    DEPTH_ONLY,
    solid(GREEN, zwrite=False, stencil=stencil(1, passed="Replace", zfail="Replace")),
    Pass(State(ztest="GEqual", zwrite=False, stencil=stencil(1, "NotEqual")), YELLOW, inflate=0.2),
)
_LIGHT = State(zwrite=False, blend=blend(*PRESETS["softadditive"]))
LIGHT_VOLUME = (
    Pass(State("Front", "Greater", False, color_mask="", stencil=stencil(1, passed="Replace"))),
    Pass(_LIGHT._replace(stencil=stencil(1, "Equal", "Zero", zfail="Zero")), GLOW),
)
LIGHT_VOLUME_ANYWHERE = (
    Pass(State("Back", "Greater", False, color_mask="", stencil=stencil(1, passed="Replace"))),
    Pass(_LIGHT._replace(cull="Front", ztest="Greater", stencil=stencil(0, "Equal", fail="Zero")), GLOW),
)
SETS = {  # the stencil test that selects each set, once shape A has written bit 0 and shape B bit 1
    "intersection": (3, "Equal", 3),
    "union": (0, "NotEqual", 3),
    "difference": (1, "Equal", 3),
    "complement": (0, "Equal", 1),
}


def rgb(green: State, queue: int, rng: Random, twin: bool = False) -> Scene:
    scene, middle = Scene(rng), CUBE.place((0, 0.2, -7), (1.5, 1.2, 0.3), 0.15, 0.2)
    scene.add(2000, CUBE.place((-1, -0.5, -5), (0.9, 0.8, 0.3), 0.15, 0.2), solid(RED))
    scene.add(2000, CUBE.place((1.1, 1, -9), (2, 1.7, 0.3), 0.15, 0.2), solid(BLUE))
    if twin:
        scene.add(2000, middle, solid(WHITE))
    return scene.add(queue, middle, Pass(green, GREEN, lit=True))


def ring(
    passes: Sequence[Pass], queue: int, rng: Random, mesh: Mesh = TORUS, size: tuple[int, int] = (64, 48)
) -> Scene:
    """A shape that overlaps itself, with one block in front of its right part and one behind its left part."""
    scene = Scene(rng, size).add(
        queue, mesh.place((0, 0, -6), 1.7, rng.uniform(0.2, 0.4), rng.uniform(1.25, 1.35)), *passes
    )
    scene.add(2000, CUBE.place((1, -0.1, -3.7), (0.8, 1.1, 0.1), -0.1), solid(GREY))
    return scene.add(2000, CUBE.place((-2.4, 0.5, -10), (1.9, 2.2, 0.3), 0.2), solid(BLUE))


def preset(name: str, rng: Random) -> Scene:
    scene = Scene(rng).add(2000, CUBE.place((-1.3, 0, -8), (1.8, 2.4, 0.3), 0.2), solid(GREY))
    state = FADE._replace(blend=blend(*PRESETS[name]))
    scene.add(3000, BALL.place((0.5, 0.2, -5), 1.3, rng.random()), Pass(state, (240, 120, 40, 178), lit=True))
    return scene.add(3000, BALL.place((-0.7, -0.3, -6), 1.5, rng.random()), Pass(state, (60, 150, 250, 178), lit=True))


def crossed(state: State, rng: Random) -> Scene:
    """Two cards with see-through texels that cut through each other, so that no order is right everywhere."""
    leaf = np.array([[(255, 255, 255, rng.choice((0, 200, 255))) for _ in range(4)] for _ in range(4)], np.uint8)
    scene = Scene(rng)
    for color, z, pitch in ((GREEN, -5.3, 0.7), (RED, -5, -0.7)):
        scene.add(
            2450 if state.cutoff else 3000,
            CARD.place((0, 0, z), (2, 1.6, 1), 0, pitch),
            Pass(state, color, texture=leaf),
        )
    return scene


def dissolve(rng: Random) -> Scene:
    """The shader's two steps are worked out for each texel of the noise."""
    noise = np.array([rng.random() for _ in range(16)]).reshape(4, 4, 1)
    texels = np.where(noise + 0.2 > 0.65, GLOW, BLUE) * np.where(noise <= 0.65, 1, (1, 1, 1, 0))
    scene = Scene(rng).add(2000, CUBE.place((1, 0, -9), (2, 2, 0.3), 0.2), solid(GREY))
    return scene.add(
        3000, BALL.place((0, 0, -5), 1.9, rng.random()), Pass(FADE, WHITE, texture=texels.astype(np.uint8))
    )


def mask(tinted: bool, rng: Random) -> Scene:
    window = CUBE.place((0.4, 0, -4), (0.8, 0.8, 0.1), 0.3, 0.2)
    scene = Scene(rng).add(1999, window, Pass(State(stencil=stencil(1, "Never", fail="Replace"))))
    scene.add(2000, TORUS.place((0, 0, -7), 1.8, rng.uniform(0.2, 0.7)), solid(GREEN, stencil=stencil(1, "Equal")))
    return scene.add(3000, window, glass(BLUE)) if tinted else scene


def sets(name: str, rng: Random) -> Scene:
    scene = Scene(rng)
    for bit, x, color in ((1, -0.8, RED), (2, 0.8, BLUE)):
        block = stencil(bit, passed="Replace", zfail="Replace")._replace(write_mask=bit)
        scene.add(
            2000, CUBE.place((x, 0, -5.5 - bit / 2), 1.1, rng.random(), rng.random()), solid(color, stencil=block)
        )
    ref, comp, read_mask = SETS[name]
    block = stencil(ref, comp)._replace(read_mask=read_mask)
    return scene.add(2001, CUBE.place((0, -0.5, -4.2), (2, 0.6, 0.1)), solid(GREEN, ztest="Always", stencil=block))


def room(
    passes: Sequence[Pass], volumes: Sequence[Sequence[float]], rng: Random, size: tuple[int, int] = (64, 48)
) -> Scene:
    """A floor, a far wall, a block and a near post, lit by volumes given as x, y, z and radius."""
    scene = Scene(rng, size).add(2000, CUBE.place((0, -1, -7.5), (3.2, 0.1, 2.4), 0, 0.45), solid(GREY))
    scene.add(2000, CUBE.place((0, 2, -12), (5, 2.6, 0.2)), solid(BLUE))
    scene.add(2000, CUBE.place((0.8, -0.3, -7.2), 0.6, 0.6, 0.45), solid(RED))
    scene.add(2000, CUBE.place((-0.6, 0, -3.8), (0.12, 1.3, 0.12), 0.4), solid(GREEN))
    for *at, radius in volumes:
        scene.add(3000, BALL.place(at, radius, rng.random(), rng.random()), *passes)
    return scene


def counted_volume(rng: Random) -> Scene:
    """A volume that is not convex: two-sided counting of hidden faces finds the surfaces inside it."""
    count = Stencil(0, Face(zfail="DecrWrap"), Face(zfail="IncrWrap"))
    paint = _LIGHT._replace(cull="Front", ztest="Always", stencil=stencil(0, "NotEqual", "Zero"))
    passes = Pass(State("Off", "LEqual", False, color_mask="", stencil=count)), Pass(paint, GLOW)
    return room((), (), rng).add(3000, TORUS.place((0, -0.8, -7.3), 1.7, rng.uniform(-0.2, 0.2), -1.1), *passes)


def catalogue() -> dict[str, Builder]:
    one, two = [(0, -0.2, -7, 2.2)], [(-0.9, -0.2, -7.6, 1.9), (0.6, 0, -5.9, 1.8)]
    scenes: dict[str, Callable[[Random], Scene]] = {}
    for queue in (1999, 2001):
        scenes |= {f"rgb-{ztest}-{queue}": partial(rgb, State(ztest=ztest), queue) for ztest in COMPARES[1:]}
        scenes[f"rgb-nowrite-{queue}"] = partial(rgb, State(zwrite=False), queue)
    scenes |= {f"preset-{name}": partial(preset, name) for name in PRESETS}
    scenes |= {f"sets-{name}": partial(sets, name) for name in SETS}
    scenes |= {
        "rgb-twin": partial(rgb, State(ztest="NotEqual"), 2001, twin=True),
        "transparent-onepass": partial(ring, [glass(GREEN)], 3000),
        "transparent-twopass": partial(ring, TWO_PASS, 3000),
        "sorting-zwrite": partial(crossed, FADE._replace(zwrite=True)),
        "sorting-nowrite": partial(crossed, FADE),
        "sorting-cutout": partial(crossed, State(cutoff=128)),
        "cutout-shadowcaster": partial(crossed, State(cutoff=128, color_mask="")),
        "dissolve": dissolve,
        "mask": partial(mask, False),
        "mask-tinted": partial(mask, True),
        "silhouette": partial(ring, SILHOUETTE, 2001),
        "outline-all": partial(ring, OUTLINE_ALL, 2000),
        "outline-outer": partial(ring, OUTLINE_OUTER, 3000),
        "outline-occluded-ring": partial(ring, OUTLINE_OCCLUDED, 2001),
        "outline-occluded-ball": partial(ring, OUTLINE_OCCLUDED, 2001, mesh=BALL),
        "light-one": partial(room, LIGHT_VOLUME, one),
        "light-two": partial(room, LIGHT_VOLUME, two),
        "light-anywhere-two": partial(room, LIGHT_VOLUME_ANYWHERE, two),
        "light-anywhere-inside": partial(room, LIGHT_VOLUME_ANYWHERE, [(0, 0, -3, 5.5)]),
        "light-counted": counted_volume,
    }
    return {f"recipe-{name}": partial(_build, scene) for name, scene in scenes.items()}


def _build(scene: Callable[[Random], Scene], rng: Random) -> Case:
    return scene(rng).case()
