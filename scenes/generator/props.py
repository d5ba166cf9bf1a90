"""Street furniture and plants."""
from facades import IRON
from mesh import PAINT, Mesh, Vertex
from noise import Chance
from vectors import WHITE, Vec, add, cos, mix, rgb, scale, sin

LAMP_HEAD: Vec = (0, 1.45, 5.5)
BARK = rgb("#5e4636")


def lantern(mesh: Mesh, at: Vec) -> None:
    mesh.lathe(at, [(0.12, -0.26), (0.24, 0.14)], WHITE, "lantern", sides=6)
    mesh.lathe(at, [(0.34, 0.14), (0.1, 0.34), (0.03, 0.5)], IRON, sides=6)


def street_lamp() -> Mesh:
    mesh = Mesh()
    mesh.lathe(
        (0, 0, 0), [(0.2, -0.2), (0.2, 0.25), (0.13, 0.4), (0.12, 1.1), (0.075, 1.25), (0.055, 5.6)], IRON, sides=6
    )
    arm = [(0, 0.725 - 0.725 * cos(a), 5.6 + 0.75 * sin(a)) for a in range(0, 151, 25)] + [add(LAMP_HEAD, (0, 0, 0.3))]
    for a, b in zip(arm, arm[1:]):
        mesh.rod(a, b, 0.045, IRON, sides=4)
    lantern(mesh, LAMP_HEAD)
    return mesh


def tree(seed: int, under: str, over: str) -> Mesh:
    mesh, chance = Mesh(), Chance(seed)
    mesh.rod((0, 0, -0.4), (0.05, 0, 3.6), 0.16, BARK, sides=6, taper=0.6)
    for i in range(7):
        reach, z = (0.0, 5.3) if i == 0 else (chance.between(0.8, 1.15), chance.between(3.6, 4.8))
        centre, radius = (reach * cos(i * 60), reach * sin(i * 60), z), chance.between(0.85, 1.2)
        mesh.rod((0.03, 0, 2.3), centre, 0.06, BARK, sides=3)
        mesh.blob(
            centre, (radius, radius, radius * 0.88), chance, rgb(under), mix(rgb(under), rgb(over), (z - 1.5) / 3.8)
        )
    return mesh


def pine(seed: int) -> Mesh:
    mesh, chance = Mesh(), Chance(seed)
    mesh.rod((0, 0, -1.5), (0, 0, 2.5), 0.25, BARK, sides=4)
    for tier in range(5):
        radius, z = 2.5 - 0.43 * tier, 1.4 + 1.7 * tier
        skirt = [
            Vertex((radius * r * cos(a + 25 * tier), radius * r * sin(a + 25 * tier), z - r * 0.4), rgb("#4f8452"))
            for a, r in ((360 * i / 7, chance.between(0.8, 1.15)) for i in range(7))
        ]
        tip = Vertex((0, 0, z + 3), rgb("#4f8452" if tier == 4 else "#1e4238"))
        for i, vertex in enumerate(skirt):
            mesh.add(PAINT, [skirt[i - 1], vertex, tip])
        mesh.face([vertex.position for vertex in reversed(skirt)], rgb("#1a3630"))
    return mesh


def bench() -> Mesh:
    mesh, wood = Mesh(), rgb("#a0704a")
    mesh.box((-0.85, -0.22, 0.42), (0.85, 0.25, 0.48), wood)
    mesh.box((-0.85, -0.28, 0.6), (0.85, -0.22, 0.9), wood)
    for x in (-0.75, 0.69):
        mesh.extrude(
            [(-0.34, -0.1), (0.22, -0.1), (0.22, 0.42), (-0.28, 0.42), (-0.28, 0.88), (-0.34, 0.88)], x, x + 0.06, IRON
        )
    return mesh


def pillar_box() -> Mesh:
    mesh = Mesh()
    mesh.lathe(
        (0, 0, 0),
        [(0.3, -0.1), (0.3, 0.2), (0.25, 0.22), (0.25, 1.2), (0.31, 1.24), (0.24, 1.38), (0, 1.46)],
        rgb("#c83430"),
        sides=10,
    )
    return mesh


def string_of_lights(half_span: float) -> Mesh:
    mesh = Mesh()
    wire = [(half_span * t, 0, 1.2 * (t * t - 1)) for t in (i / 10 - 1 for i in range(21))]
    for a, b in zip(wire, wire[1:]):
        mesh.rod(a, b, 0.014, IRON, sides=3)
    for point in wire[1:-1]:
        mesh.lathe(point, [(0, -0.2), (0.07, -0.12), (0.02, 0)], WHITE, "lantern", sides=5)
    return mesh


def contact_shadow() -> Mesh:
    """A soft dark patch from -1 to 1, which sets things on the ground."""
    mesh = Mesh()

    def ring(radius: float, alpha: float) -> list[Vertex]:
        # Squarer than a circle, to suit cars too.
        return [
            Vertex(scale((cos(a), sin(a), 0), radius / (cos(a) ** 4 + sin(a) ** 4) ** 0.25), (1, 1, 1, alpha))
            for a in range(15, 360, 30)
        ]

    inner, outer = ring(0.6, 1), ring(1, 0)
    mesh.add("shadow", inner)
    for i in range(len(inner)):
        mesh.add("shadow", [inner[i - 1], outer[i - 1], outer[i], inner[i]])
    return mesh
