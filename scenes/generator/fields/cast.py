"""The actors and props. Each stands on z = 0 and faces +Y."""
from mesh import Mesh
from noise import Chance
from vectors import cos, rgb, sin

from .shapes import limb

SKIN, LEATHER, GOLD = rgb("#f0c49c"), rgb("#6a4630"), rgb("#f0c050")


def ranger() -> Mesh:
    mesh, tunic, cloak, hat = Mesh(), rgb("#ece4d0"), rgb("#d8402c"), rgb("#3c6cb0")
    for side, stride in ((-1, 0.17), (1, -0.15)):
        ankle = (0.14 * side, stride, 0.1)
        limb(mesh, [ankle, (0.13 * side, 0.6 * stride + 0.04, 0.46)], (0.07, 0.09), LEATHER)
        limb(mesh, [(0.13 * side, 0.6 * stride + 0.04, 0.44), (0.1 * side, 0, 0.9)], (0.075, 0.1), rgb("#48506c"))
        mesh.box((ankle[0] - 0.07, stride - 0.08, 0), (ankle[0] + 0.07, stride + 0.18, 0.11), LEATHER)
    mesh.lathe((0, 0, 0.7), [(0.26, 0), (0.18, 0.28), (0.22, 0.58), (0.19, 0.68), (0.07, 0.74)], tunic)
    mesh.lathe((0, 0, 0.94), [(0.205, 0), (0.195, 0.08)], LEATHER)
    mesh.lathe((0, 0, 1.3), [(0.29, 0), (0.22, 0.11), (0.1, 0.17)], cloak)
    for path in (
        [(-0.22, 0, 1.32), (-0.33, -0.05, 1.06), (-0.34, 0.08, 0.86)],
        [(0.22, 0, 1.32), (0.38, 0.05, 1.1), (0.52, 0.24, 1.16)],
    ):
        limb(mesh, path, (0.075, 0.055), tunic)
        mesh.blob(path[-1], (0.065, 0.065, 0.065), Chance(1), SKIN, SKIN, sides=5, rough=0)
    folds = [
        [(r * cos(a) - sway, r * sin(a) * (1 + 0.2 * (k % 2)) - sway, z) for k, a in enumerate(range(190, 351, 20))]
        for r, z, sway in ((0.4, 0.52, 0.17), (0.33, 0.9, 0.06), (0.25, 1.34, 0))
    ]
    mesh.loft(folds, cloak, caps=False)
    mesh.blob((0, 0.01, 1.58), (0.135, 0.14, 0.15), Chance(2), SKIN, SKIN, sides=8, rough=0)
    mesh.blob((0, -0.05, 1.59), (0.145, 0.13, 0.15), Chance(2), LEATHER, LEATHER, sides=8, rough=0)
    for side in (-1, 1):
        mesh.box((0.055 * side - 0.014, 0.12, 1.57), (0.055 * side + 0.014, 0.147, 1.615), rgb("#282030"))
    mesh.lathe((0, 0, 1.66), [(0.37, 0), (0.16, 0.06)], hat, sides=10)
    mesh.lathe((0, 0, 1.71), [(0.165, 0), (0.15, 0.05)], GOLD, sides=10)
    limb(mesh, [(0, 0, 1.74), (0, -0.02, 1.92), (-0.05, -0.14, 2.06)], (0.145, 0.01), hat, sides=8)
    mesh.rod((0.5, 0.27, 0), (0.54, 0.22, 1.9), 0.024, LEATHER)
    mesh.lathe((0.54, 0.22, 1.86), [(0.02, 0), (0.08, 0.11), (0, 0.3)], rgb("#70e8e0"), sides=4)
    return mesh


def fowl() -> Mesh:
    """The round bird that follows the ranger."""
    mesh, down, feather, beak = Mesh(), rgb("#fff0b8"), rgb("#f8c838"), rgb("#f07828")
    mesh.blob((0, 0, 0.42), (0.27, 0.32, 0.27), Chance(3), down, feather, sides=8, rough=0)
    mesh.blob((0, 0.16, 0.74), (0.17, 0.17, 0.17), Chance(3), feather, feather, sides=8, rough=0)
    mesh.rod((0, 0.3, 0.72), (0, 0.46, 0.69), 0.055, beak, taper=0.05)
    for side in (-1, 1):
        mesh.rod((0.1 * side, 0, 0), (0.1 * side, 0, 0.22), 0.02, beak)
        mesh.box((0.1 * side - 0.05, -0.02, 0), (0.1 * side + 0.05, 0.14, 0.025), beak)
        mesh.rod((0.22 * side, 0.06, 0.5), (0.42 * side, -0.18, 0.38), 0.11, feather, taper=0.1)
        mesh.box((0.11 * side - 0.02, 0.26, 0.77), (0.11 * side + 0.02, 0.3, 0.81), rgb("#282030"))
        mesh.rod((0, 0.14, 0.86), (0.09 * side, -0.02, 1.12), 0.035, beak, taper=0.2)
        mesh.rod((0, -0.22, 0.46), (0.08 * side, -0.54, 0.7), 0.09, beak, taper=0.1)
    return mesh


def crate() -> Mesh:
    mesh, frame = Mesh(), rgb("#7c5430")
    mesh.box((-0.37, -0.37, 0), (0.37, 0.37, 0.77), rgb("#c89858"))
    for x in (-0.4, 0.31):
        for y in (-0.4, 0.31):
            mesh.box((x, y, 0), (x + 0.09, y + 0.09, 0.8), frame)
    for z in (0, 0.66):
        mesh.box((-0.39, -0.39, z), (0.39, 0.39, z + 0.09), frame)
    return mesh
