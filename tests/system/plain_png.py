"""A PNG decoder that shares nothing with the product: slow, and trusting."""
import struct
import zlib
from collections.abc import Iterator

Pixel = tuple[int, ...]
_PASSES = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def _chunks(file: bytes) -> dict[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    at = 8
    while at < len(file):
        size, kind = struct.unpack_from(">I4s", file, at)
        found[kind] = found.get(kind, b"") + file[at + 8 : at + 8 + size]
        at += size + 12
    return found


def _rows(data: Iterator[int], count: int, size: int, step: int) -> Iterator[bytearray]:
    above = bytearray(size)
    for _ in range(count):
        kind, row = next(data), bytearray(size)
        for i in range(size):
            a, b, c = row[i - step] if i >= step else 0, above[i], above[i - step] if i >= step else 0
            paeth = min((abs(b - c), 0, a), (abs(a - c), 1, b), (abs(a + b - 2 * c), 2, c))[2]
            row[i] = (next(data) + (0, a, b, (a + b) // 2, paeth)[kind]) % 256
        yield row
        above = row


def _rgba(samples: Pixel, kind: int, depth: int, chunks: dict[bytes, bytes]) -> Pixel:
    key = chunks.get(b"tRNS", b"")
    if kind == 3:
        index = samples[0]
        return tuple(
            257 * s for s in (*chunks[b"PLTE"][3 * index : 3 * index + 3], key[index] if index < len(key) else 255)
        )
    scaled = tuple(s * 65535 // (2**depth - 1) for s in samples)
    alpha = scaled[-1] if kind & 4 else 0 if struct.pack(f">{len(samples)}H", *samples) == key else 65535
    return (*(scaled[:3] if kind & 2 else scaled[:1] * 3), alpha)


def decode(file: bytes) -> list[list[Pixel]]:
    """Rows of 16-bit RGBA."""
    chunks = _chunks(file)
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    channels, data = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind], iter(zlib.decompress(chunks[b"IDAT"]))
    image: list[list[Pixel]] = [[()] * width for _ in range(height)]
    for left, top, dx, dy in _PASSES if interlaced else ((0, 0, 1, 1),):
        xs, ys = range(left, width, dx), range(top, height, dy)
        for y, row in zip(
            ys, _rows(data, len(ys) if xs else 0, (len(xs) * channels * depth + 7) // 8, max(1, channels * depth // 8))
        ):
            bits = "".join(f"{byte:08b}" for byte in row)
            for i, x in enumerate(xs):
                samples = tuple(
                    int(bits[k * depth : (k + 1) * depth], 2) for k in range(i * channels, (i + 1) * channels)
                )
                image[y][x] = _rgba(samples, kind, depth, chunks)
    return image
