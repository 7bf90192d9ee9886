"""A synthetic ventricle's contours, written as biv-me, cvi42 and radiotherapy programs write them.

It is an ellipsoid, open above its equator, whose volumes have a closed form. Its own frame is in mm, with z toward
the base.
"""
import numpy as np
import writers as w

TO_LPS = w.rotation((3, 1, 2), 55)
TO_LPS[:3, 3] = (31, -64, 102)
PIXEL_MM, CORNER_MM, PIXELS = 1.4, -90.0, 128
LONG_AXES = (10, 70, 130)


class Ventricle:
    """`squeeze` of 1 is end-diastole. The apex stays where it is, and the base comes down."""

    def __init__(self, squeeze=1.0):
        self.inner = np.array([24 * squeeze, 28 * squeeze, 62 * (1 + squeeze) / 2])
        self.outer = self.inner + (9 / squeeze, 9 / squeeze, 6)
        self.equator = self.inner[2] - 62
        self.base = self.equator + 0.4 * self.inner[2]

    def volume_ml(self, radii):
        top = (self.base - self.equator) / radii[2]
        return np.pi * radii.prod() * (2 / 3 + top - top ** 3 / 3) / 1000

    def short_axis(self, radii, z, count=60):
        """None where the slice misses it."""
        share = 1 - ((z - self.equator) / radii[2]) ** 2
        if share <= 0.01 or z > self.base:
            return None
        angles = np.arange(count) * 2 * np.pi / count
        return np.column_stack([radii[0] * np.sqrt(share) * np.cos(angles), radii[1] * np.sqrt(share) * np.sin(angles),
                                np.full(count, z)])

    def long_axis(self, radii, degrees, count=61):
        along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), 0])
        end = np.arccos((self.equator - self.base) / radii[2])
        angles = np.linspace(-end, end, count)
        return (np.outer(np.sin(angles), along / np.linalg.norm(along / radii))
                + np.outer(self.equator - radii[2] * np.cos(angles), (0, 0, 1)))


def area_mm2(points):
    return np.linalg.norm(np.cross(points, np.roll(points, -1, 0)).sum(0)) / 2


def in_patient(points):
    return points @ TO_LPS[:3, :3].T + TO_LPS[:3, 3]


def contours(heart, heights, long_axes=(), shifts=None, count=60):
    """(name, slice, points). Slices from 100 on are the long axes."""
    for part, radii in ("ENDOCARDIAL", heart.inner), ("EPICARDIAL", heart.outer):
        for k, z in enumerate(heights):
            points = heart.short_axis(radii, z, count)
            if points is not None:
                yield f"SAX_LV_{part}", k, points + (0 if shifts is None else shifts[k])
        for n, degrees in enumerate(long_axes):
            yield f"LAX_LV_{part}", 100 + n, heart.long_axis(radii, degrees, count + 1)


def guide_points(path, frames, shuffle=True, newline="\n"):
    """Each frame is a list from contours()."""
    rows = ["\t".join([*(f"{value:.5f}" for value in point), name, str(k), "1.0", str(frame)])
            for frame, drawn in enumerate(frames) for name, k, points in drawn for point in in_patient(points)]
    if shuffle:
        np.random.default_rng(1).shuffle(rows)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(newline.join(["x\ty\tz\tcontour type\tframeID\tweight\ttime frame", *rows, ""]).encode())
    return path


def structure_set(path, regions, patient="1", implicit=True):
    """Regions map a name to its outlines, each with the UID of its picture or None."""
    def outline(points, uid):
        return w.item(ContourGeometricType="CLOSED_PLANAR", NumberOfContourPoints=len(points),
                      ContourData=[f"{value:.3f}" for value in in_patient(points).ravel()],
                      **({"ContourImageSequence": [w.item(ReferencedSOPInstanceUID=uid)]} if uid else {}))

    dataset = w.item(
        SpecificCharacterSet="ISO_IR 100", Modality="RTSTRUCT", PatientID=patient,
        StructureSetROISequence=[w.item(ROINumber=n + 1, ROIName=name) for n, name in enumerate(regions)],
        ROIContourSequence=[w.item(ReferencedROINumber=n + 1, ContourSequence=[outline(*one) for one in outlines])
                            for n, outlines in enumerate(regions.values())])
    path.parent.mkdir(exist_ok=True)
    return w.save_dicom(path, dataset, "1.2.840.10008.5.1.4.1.1.481.3", implicit=implicit)


def picture_plane(k, heights):
    """The first pixel, and the directions of rows and columns, in the ventricle's frame."""
    if k < 100:
        return np.array([CORNER_MM, CORNER_MM, heights[k]]), np.eye(3)[:2]
    angle = np.radians(LONG_AXES[k - 100])
    directions = np.array([[np.cos(angle), np.sin(angle), 0], [0, 0, -1]])
    return CORNER_MM * directions.sum(0), directions


def picture_uid(k, phase, series=1):
    return f"2.25.{series}.{k}.{phase}"


def pictures(folder, heights, phases, long_axes=0, series=1, pixels=PIXELS):
    folder.mkdir(exist_ok=True, parents=True)
    for k in [*range(len(heights)), *range(100, 100 + long_axes)]:
        corner, directions = picture_plane(k, heights)
        for phase in range(phases):
            dataset = w.item(
                Modality="MR", SeriesNumber=series + k // 100 * k, SeriesDescription=f"of {phases * 'x'}", Rows=pixels,
                Columns=pixels, ImagePositionPatient=w.decimals(in_patient(corner)), PixelSpacing=[PIXEL_MM] * 2,
                ImageOrientationPatient=w.decimals((directions @ TO_LPS[:3, :3].T).ravel()),
                TriggerTime=f"{800 * phase / phases:.2f}", BitsAllocated=8, BitsStored=8, HighBit=7,
                PixelRepresentation=0)
            dataset.add_new("PixelData", "OB", bytes([phase]) * pixels ** 2)
            w.save_dicom(folder / f"{series}-{k}-{phase}", dataset, "1.2.840.10008.5.1.4.1.1.4",
                         uid=picture_uid(k, phase, series))


def workspace(path, frames, heights, others=()):
    """Frames map a phase to a list from contours(). Others are (picture's key, cvi42's name, slice, points)."""
    names = {"SAX_LV_ENDOCARDIAL": "saendocardialContour", "SAX_LV_EPICARDIAL": "saepicardialContour",
             "LAX_LV_ENDOCARDIAL": "laendocardialContour", "LAX_LV_EPICARDIAL": "laepicardialContour"}
    states = {}
    for key, name, k, points in [(picture_uid(k, phase), names[name], k, points) for phase, drawn in frames.items()
                                 for name, k, points in drawn] + list(others):
        corner, directions = picture_plane(k, heights)
        subpixels = np.floor(((points - corner) @ directions.T / PIXEL_MM + 0.5) * 4).astype(int)
        listed = "".join(f"<List:item><Point:x>{x}</Point:x><Point:y>{y}</Point:y></List:item>\n" for x, y in subpixels)
        states[key] = states.get(key, "") + (
            f'<Hash:item Hash:key="{name}"><Hash:item Hash:key="Points">{listed}</Hash:item>'
            '<Hash:item Hash:key="PixelSize"><Size:width>1.4</Size:width></Hash:item>'
            '<Hash:item Hash:key="SubpixelResolution">4</Hash:item></Hash:item>')
    body = "".join(f'<Hash:item Hash:key="{key}"><Hash:item Hash:key="Zoom">2</Hash:item>'
                   f'<Hash:item Hash:key="Contours">{drawn}</Hash:item></Hash:item><!--end of {key}-->'
                   for key, drawn in states.items())
    spaces = " ".join(f'xmlns:{name}="http://www.circlecvi.com/cvi42/Workspace/{name}/"'
                      for name in ("Hash", "List", "Point", "Size"))
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<Workspace {spaces}><Hash:item Hash:key="StudyMapStates">'
                    f'<List:item><Hash:item Hash:key="ImageStates">{body}'
                    '</Hash:item></List:item></Hash:item></Workspace>')
    return path


def write_seeds(folder):
    """The workspace's pictures are in a folder that the fuzzer keeps beside its input."""
    heights, hearts = [-50, -25, 0], [Ventricle(), Ventricle(0.7)]
    drawn = [list(contours(heart, heights, LONG_AXES[:1], count=6)) for heart in hearts]
    septum = [("SAX_RV_SEPTUM", 1, drawn[0][1][2][:2] * (1.5, 1.5, 1)),
              ("SAX_RV_FREEWALL", 1, drawn[0][1][2][:3] * (2, 2, 1)),
              ("MITRAL_VALVE", 100, drawn[0][3][2][[0, -1]])]
    small = [[(name, k, points / 4) for name, k, points in frame] for frame in (drawn[0] + septum, drawn[1])]
    guide_points(folder / "frames.txt", small, shuffle=False)
    pictures(folder / "pictures", heights, 2, long_axes=1, pixels=4)
    workspace(folder / "drawn.cvi42wsx", {0: drawn[0][:5]}, heights)
    structure_set(folder / "outlines.rtstruct", {
        f"LV {name}": [(points, picture_uid(k, phase)) for _, k, points in drawn[phase][:3]]
        for phase, name in enumerate(["ED", "ES"])})
