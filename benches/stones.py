"""The stones game against plain breadth-first search, on random cards and on the farthest one."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from inside import ROUNDS, build, ours, report, theirs

SHAPES = ["x/x", "xx", "xxx", "x/x/x", ".x/x.", ".x/xx", "x../.../..x", "x../.x./..x"]
SHAPES += [".x./x.x/.x.", "x.x/.../x.x", ".x./.../x.x"]

# Every tile is on the wrong side, and as far from its place as it can be: 21 moves.
FARTHEST = "022/446/466 755/775/331"


def deal(random: Random, shape: str) -> str:
    """Lay tiles from a full set, with either face up, on the crosses of the shape."""
    tiles = iter(random.sample([0, 2, 2, 4, 4, 4, 6, 6, 6], 9))
    return "".join(str(next(tiles) + random.randrange(2)) if s == "x" else s for s in shape)


def main() -> None:
    random = Random(1)
    ordinary = [f"{deal(random, 'xxx/xxx/xxx')} {deal(random, shape)}" for shape in SHAPES * 20]
    with TemporaryDirectory() as folder:
        peer = build(Path(__file__).parent / "peers/stones.rs", Path(folder))
        for name, texts in [("220 ordinary cards", ordinary), ("21 moves", [FARTHEST])]:
            cases = [{"text": text} for text in texts]
            report(
                name, [(ours("stones", cases, 3), theirs([peer], texts, 3)) for _ in range(ROUNDS)]
            )


if __name__ == "__main__":
    main()
