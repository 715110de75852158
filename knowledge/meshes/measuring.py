"""What the checks need to know of one STL file. STL has no unit; slicers read millimetres."""

from dataclasses import dataclass
from io import BytesIO

Triple = tuple[float, float, float]
FARTHEST = 1e9  # From the origin. No model lies there, and sums of squares must not overflow.


class Unreadable(Exception):
    pass


@dataclass(frozen=True, slots=True, kw_only=True)
class Piece:
    structure: str  # Empty: its file's name says none that is asked for.
    is_watertight: bool  # Closed, and with all its faces turned the same way.
    volume: float
    area: float
    low: Triple
    high: Triple
    along_its_axes: Triple  # Its extents once it is turned onto its own principal axes.

    @property
    def extents(self) -> list[float]:
        return [high - low for low, high in zip(self.low, self.high, strict=True)]


def measured(content: bytes, structure: str) -> Piece:
    import numpy as np
    import trimesh

    try:
        mesh = trimesh.load_mesh(BytesIO(content), file_type="stl", process=False)
    except (ValueError, IndexError, ImportError):  # The last, for a guess at the encoding.
        raise Unreadable from None
    if not len(mesh.faces) or not (np.abs(mesh.vertices) < FARTHEST).all():
        raise Unreadable
    mesh.merge_vertices()
    centred = mesh.vertices - mesh.vertices.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    with np.errstate(all="ignore"):  # A flat mesh has no centre of mass.
        return Piece(
            structure=structure,
            is_watertight=bool(mesh.is_watertight and mesh.is_winding_consistent),
            volume=abs(float(mesh.volume)),
            area=float(mesh.area),
            low=tuple(mesh.bounds[0].tolist()),
            high=tuple(mesh.bounds[1].tolist()),
            along_its_axes=tuple(np.ptp(centred @ axes, axis=0).tolist()),
        )
