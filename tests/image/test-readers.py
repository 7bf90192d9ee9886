"""Files written by other programs' libraries, with each of the traps that real ones have, through `info`."""
import csv
import gzip
import re
import struct
import subprocess
import zlib

import nibabel
import numpy as np
import pydicom
import writers as w
from checks import Skip, answer, close, main, reads_as, refuses, shared, true_volumes, volumes

LABELS, UPRIGHT = w.heart()
AFFINE = w.rotation((1, 2, 3), 40) @ UPRIGHT
MASKS = [(value, name, LABELS == value) for value, name in [(1, "RV"), (2, "Myokard ä"), (3, "LV")]]
BEAT = np.stack([w.heart(squeeze=squeeze)[0] for squeeze in (0.9, 0.7, 0.75, 0.85, 0.95, 1, 0.97)], -1)


def centre(info):
    """Of the image's box."""
    return info["origin_mm"] + (np.array(info["size"]) - 1) / 2 * info["spacing_mm"] @ np.array(info["directions"])


def scaled(affine, factor):
    return np.diag([factor, factor, factor, 1]) @ affine


def test_nifti_types_versions_and_byte_orders(folder):
    for n, dtype in enumerate("u1 i1 u2 i2 u4 i4 u8 i8 f4 f8 c8 c16".split()):
        for endian in "<>":
            kind = nibabel.Nifti2Image if (n + (endian == ">")) % 2 else nibabel.Nifti1Image
            path = folder / f"{dtype}.nii{'.gz' * (n % 3 == 0)}"
            reads_as(w.nifti(path, LABELS.astype(dtype), AFFINE, kind, endian), LABELS, AFFINE)


def test_nifti_pairs_scaling_and_extensions(folder):
    for name, kind in ("a.hdr", nibabel.Nifti1Pair), ("b.img.gz", nibabel.Nifti2Pair):
        reads_as(w.nifti(folder / name, LABELS, AFFINE, kind), LABELS, AFFINE)
    reads_as(folder / "a.img", LABELS, AFFINE)
    (folder / "a.img").rename(folder / "A.IMG")
    reads_as((folder / "a.hdr").rename(folder / "A.HDR"), LABELS, AFFINE)
    (folder / "A.IMG").unlink()
    refuses(folder / "A.HDR", "A.img")
    nibabel.AnalyzeImage(LABELS, UPRIGHT).to_filename(folder / "old.hdr")
    reads_as(folder / "old.hdr", LABELS, np.diag(np.diag(nibabel.load(folder / "old.hdr").affine)))
    unused = bytearray(w.nifti(folder / "unused.nii", LABELS, AFFINE).read_bytes())
    unused[40], unused[48] = 4, 0
    (folder / "unused.nii").write_bytes(unused)
    reads_as(folder / "unused.nii", LABELS, AFFINE)

    path = w.nifti(folder / "scaled.nii", LABELS.astype("f4"), AFFINE, dtype="i2")
    assert nibabel.load(path).dataobj.inter != 0
    reads_as(path, LABELS, AFFINE)
    info = reads_as(w.named_nifti(folder / "named.nii.gz", LABELS, AFFINE, {2: "wall", 3: "LV", 9: "aorta"}), LABELS,
                    AFFINE)
    assert [label["name"] for label in info["labels"]] == [None, "wall", "LV"]


def test_gzip_in_members_or_misnamed(folder):
    raw = w.nifti(folder / "a.nii", LABELS, AFFINE).read_bytes()
    members = b"".join(gzip.compress(raw[at:at + 9000]) for at in range(0, len(raw), 9000)) + gzip.compress(b"")
    for name, content in ("members.nii.gz", members), ("plain.nii.gz", raw), ("heart.nii (1).gz", members):
        (folder / name).write_bytes(content)
        reads_as(folder / name, LABELS, AFFINE)
    w.nifti(folder / "a.nii.gz", LABELS * 2, AFFINE)
    reads_as(folder / "a.nii.gz", LABELS * 2, AFFINE)
    packed = bytearray(gzip.compress(raw, 0))
    packed[5000] ^= 1
    (folder / "flipped.nii.gz").write_bytes(packed)
    refuses(folder / "flipped.nii.gz", "damaged")


def test_sform_against_pixdim(folder):
    path, pixdim, unit = folder / "a.nii", [1, 1.5, 1.6, 8, 1, 1, 1, 1], AFFINE @ np.diag([1 / 1.5, 1 / 1.6, 1 / 8, 1])
    reads_as(w.nifti(path, LABELS, unit, pixdim=pixdim), LABELS, AFFINE)
    reads_as(w.nifti(path, LABELS, AFFINE, pixdim=np.ones(8)), LABELS, AFFINE)
    reads_as(w.nifti(path, LABELS, AFFINE, sform_code=0, qform_code=1, srow_x=np.ones(4)), LABELS, AFFINE)
    reads_as(w.nifti(path, LABELS, AFFINE, sform_code=0), LABELS, np.diag([1.5, 1.6, 8, 1]))
    reads_as(w.nifti(path, LABELS, scaled(AFFINE, 1.2), pixdim=pixdim), LABELS, AFFINE, "two voxel sizes", False)
    turned = w.reorient(LABELS, AFFINE, (2, 0, 1), [])
    reads_as(w.nifti(path, *turned, pixdim=pixdim), *turned)
    reads_as(w.nifti(path, LABELS, AFFINE, qform_code=1, pixdim=[-1, *pixdim[1:]]), LABELS, AFFINE, "mirror images")


def test_skewed_mirrored_and_oblique(folder):
    skew = np.eye(4)
    skew[0, 1], skew[1, 2] = 0.004, 0.3
    for affine in AFFINE @ skew, np.diag([-1, 1, 1, 1]) @ AFFINE, w.rotation((0, 1, 1), 135) @ UPRIGHT:
        for write, name in (w.nifti, "a.nii"), (w.nrrd, "a.nrrd"), (w.metaimage, "a.mha"):
            reads_as(write(folder / name, LABELS, affine), LABELS, affine)
    mirrored = AFFINE @ np.diag([1, 1, -1, 1])
    reads_as(w.nifti(folder / "q.nii", LABELS, mirrored, sform_code=0, qform_code=1), LABELS, mirrored)
    refuses(w.nrrd(folder / "flat.nrrd", LABELS, AFFINE[:, [0, 0, 2, 3]]), "impossible")


def test_units(folder):
    path, metres = folder / "a.nii", scaled(AFFINE, 1e-3)
    reads_as(w.nifti(path, LABELS, metres, xyzt_units=1), LABELS, AFFINE)
    reads_as(w.nifti(path, LABELS, scaled(AFFINE, 1e3), xyzt_units=3), LABELS, AFFINE)
    reads_as(w.nifti(path, LABELS, metres), LABELS, AFFINE, "metres")
    reads_as(w.nifti(path, LABELS, AFFINE, xyzt_units=1), LABELS, AFFINE, "millimetres")
    flat = w.metaimage(folder / "a.mha", LABELS, UPRIGHT)
    flat.write_bytes(flat.read_bytes().replace(b"1.6 8.0", b"1.6 0"))
    reads_as(flat, LABELS, UPRIGHT @ np.diag([1, 1, 1 / 8, 1]), "no voxel size")
    reads_as(w.metaimage(folder / "a.mha", LABELS, metres), LABELS, AFFINE, "metres")
    for unit, factor in ("m", 1e-3), ("cm", 0.1), ("mm", 1):
        path = w.nrrd(folder / "a.nrrd", LABELS, scaled(AFFINE, factor), extra="space units:" + f' "{unit}"' * 3 + "\n")
        reads_as(path, LABELS, AFFINE)


def test_float_large_and_negative_labels(folder):
    random = np.random.default_rng(1)
    for noisy in np.array([0, 0.999, 2.02, 3])[LABELS], LABELS + random.uniform(-0.03, 0.03, LABELS.shape), \
            np.where(LABELS, LABELS, np.nan):
        reads_as(w.nifti(folder / "a.nii", noisy.astype("f4"), AFFINE), LABELS, AFFINE)
    for values in [0, 600, 200, 500], [0, -1, 70000, 255]:
        labels = np.array(values, "i4")[LABELS]
        reads_as(w.nifti(folder / "a.nii.gz", labels, AFFINE), labels, AFFINE)
    many = (np.indices(LABELS.shape)[0] // 6 + 12 * np.indices(LABELS.shape)[2]).astype("u1")
    reads_as(w.nifti(folder / "many.nii", many, AFFINE), many, AFFINE)


def test_grey_is_told_from_labels(folder):
    random = np.random.default_rng(1)
    noise = random.normal(0, 9, LABELS.shape)
    for grey in (60 + 40 * LABELS + noise).astype("u1"), (300 * LABELS + 9 * noise).astype("i2"), noise / 1000:
        info = answer("info", w.nifti(folder / "a.nii", grey, AFFINE))
        assert info["kind"] == "grey" and not info["labels"] and not info["warnings"], info
    blurred = 0.6 * LABELS + 0.4 * np.roll(LABELS, 1, 0)
    info = answer("info", w.nifti(folder / "a.nii", blurred.round(3), AFFINE))
    assert info["kind"] == "grey" and "nearest neighbour" in info["warnings"][0], info


def beats(path, warning=None):
    info = answer("info", path)
    assert info["size"] == list(LABELS.shape) and info["frames"] == 7, info
    assert [warning in sentence for sentence in info["warnings"]] == [True] if warning else not info["warnings"], info
    close(info["labels"][2]["volume_by_frame_ml"], [true_volumes(BEAT[..., n], AFFINE)[3] for n in range(7)])
    close(volumes(info)[3], true_volumes(LABELS, AFFINE)[3])


def test_frames_on_any_axis(folder):
    beats(w.nifti(folder / "a.nii", BEAT, AFFINE))
    beats(w.nifti(folder / "a.nii", BEAT[:, :, :, None], AFFINE))
    beats(w.metaimage(folder / "a.mha", BEAT, AFFINE))
    beats(w.nrrd(folder / "a.nrrd", BEAT.transpose(3, 0, 1, 2), AFFINE, kinds="list domain domain domain"))
    early = BEAT.transpose(0, 1, 3, 2)
    beats(w.nrrd(folder / "a.nrrd", early, AFFINE, kinds="domain domain time domain"))
    beats(w.nifti(folder / "a.nii", early, AFFINE), "Time comes before")
    beats(w.nifti(folder / "a.nii", BEAT.transpose(3, 0, 1, 2), AFFINE), "Time comes before")
    beats(w.metaimage(folder / "a.mha", early, AFFINE), "Time comes before")
    for frame_ms in 1, 35:
        beats(w.nifti(folder / "a.nii", early, np.diag([1.5, 1.6, frame_ms, 1]),
                      pixdim=[1, 1.5, 1.6, frame_ms, 8, 1, 1, 1]), "Time comes before")
    refuses(w.nifti(folder / "a.nii", early, np.diag([1.5, 1.6, 1, 1])), "Time comes before")
    reads_as(w.nifti(folder / "a.nii", LABELS[:, :, None], AFFINE), LABELS, AFFINE, "Time comes before")
    for slices in np.s_[8:9], np.s_[8:11]:
        cavity = (BEAT[:, :, slices] == 3).astype("u1")
        assert answer("info", w.nifti(folder / "a.nii", cavity, AFFINE))["size"] == list(cavity.shape[:3])
    sparse = BEAT * np.array([0, 1, 0, 0, 0, 1, 0], "u1")
    assert answer("info", w.nifti(folder / "a.nii", sparse, AFFINE))["frames"] == 7


def test_time_as_itk_writes_it(folder):
    early, path = BEAT.transpose(0, 1, 3, 2), folder / "a.nhdr"
    (folder / "a.raw").write_bytes(early.tobytes("F"))
    for steps, warning in ("(0,0,0,35) (0,0,8,0)", None), ("(0,0,35,0) (0,0,0,8)", "Time comes before"):
        path.write_text("NRRD0004\ntype: uchar\ndimension: 4\nspace dimension: 4\nsizes: 72 64 7 12\nencoding: raw\n"
                        f"space directions: (1.5,0,0,0) (0,1.6,0,0) {steps}\ndata file: a.raw\n")
        beats(path, warning)
    (folder / "a.mhd").write_text("NDims = 4\nDimSize = 72 64 7 12\nTransformMatrix = 1 0 0 0 0 1 0 0 0 0 0 1 0 0 1 0\n"
                                  "ElementSpacing = 1.5 1.6 9 8\nElementType = MET_UCHAR\nElementDataFile = A.RAW\n")
    beats(folder / "a.mhd")


def test_a_grey_cine_with_time_on_any_axis(folder):
    random = np.random.default_rng(1)
    body = random.normal(0, 100, (9, 8, 4)).repeat(8, 0).repeat(8, 1).repeat(3, 2)
    cine = (body[..., None] + 60 * BEAT + random.normal(0, 15, BEAT.shape)).astype("i2")
    for order in (0, 1, 2, 3), (0, 1, 3, 2), (3, 0, 1, 2):
        for write, name in (w.nifti, "a.nii"), (w.metaimage, "a.mha"):
            info = answer("info", write(folder / name, cine.transpose(order), AFFINE))
            assert (info["size"], info["frames"], len(info["warnings"])) == ([72, 64, 12], 7, order[3] != 3), info
            close(info["spacing_mm"], [1.5, 1.6, 8])
    for plain in cine[:, :, 8:9], cine[30:55, 20:45, 7:10], cine[..., :2], random.normal(0, 99, cine.shape):
        assert answer("info", w.nifti(folder / "a.nii", plain, AFFINE))["size"] == list(plain.shape[:3])


def test_one_mask_for_each_class(folder):
    for first in 0, 1:
        channels = np.stack([LABELS == value for value in range(first, 4)], -1).astype("u1")
        reads_as(w.nifti(folder / "a.nii", channels, AFFINE), LABELS, AFFINE)


def test_nrrd_encodings_and_spaces(folder):
    for n, encoding in enumerate(["raw", "gzip", "bzip2", "hex", "ascii"]):
        data = LABELS.astype([">i2", "<f8", ">u4", "<u2", "f4"][n])
        reads_as(w.nrrd(folder / "a.nrrd", data, AFFINE, encoding), LABELS, AFFINE)
        path = w.nrrd(folder / "a.nhdr", data, AFFINE, encoding, space="right-anterior-superior", detached="a b.dat")
        reads_as(path, LABELS, AFFINE)
    path = w.nrrd(folder / "crlf.nhdr", LABELS, AFFINE, "raw", detached="a.raw")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n").replace(b",", b", "))
    reads_as(path, LABELS, AFFINE)
    path.write_text("NRRD0002\ntype: uchar\ndimension: 3\nsizes: 72 64 12\nencoding: raw\nspacings: -1.5 -1.6 8\n"
                    "axis mins: 40 -25 106\ncenters: node node cell\ndata file: a.raw\n")
    reads_as(path, LABELS, UPRIGHT)


def test_one_data_file_for_each_slice(folder):
    for k in range(12):
        (folder / f"s{k:02}.raw").write_bytes(LABELS[:, :, k].tobytes("F"))
    for path in w.nrrd(folder / "a.nhdr", LABELS, AFFINE, "raw", detached="NAME"), \
            w.metaimage(folder / "a.mhd", LABELS, AFFINE, False, "NAME"):
        header = path.read_text()
        for names in "s%02d.raw 0 11 1", "LIST\n" + "\n".join(f"s{k:02}.raw" for k in range(12)):
            path.write_text(header.replace("NAME", names))
            reads_as(path, LABELS, AFFINE)


def test_metaimage_and_vtk_images(folder):
    reads_as(w.metaimage(folder / "a.mhd", LABELS.astype(">i2"), AFFINE, False, "a.raw"), LABELS, AFFINE)
    reads_as(w.metaimage(folder / "a.mhd", LABELS, AFFINE, True, "a.zraw"), LABELS, AFFINE)
    reads_as(w.metaimage(folder / "a.mha", LABELS, AFFINE, extra="ElementSize = 1.5 1.6 6\n"), LABELS, AFFINE)
    path, lps = folder / "a.vtk", w.RAS_TO_LPS @ UPRIGHT
    for cells in False, True:
        reads_as(w.vtk_image(path, LABELS, lps, cells=cells), LABELS, lps)
    reads_as(w.vtk_image(path, LABELS, lps, "COLOR_SCALARS labels 1", "u1"), LABELS, lps)
    reads_as(w.vtk_image(path, LABELS / 255, lps, "COLOR_SCALARS labels 1", binary=False), LABELS, lps)
    reads_as(w.vtk_image(path, LABELS, lps, f"FIELD FieldData 1\nlabels 1 {LABELS.size} int", ">i4"), LABELS, lps)
    count = np.prod(np.subtract(LABELS.shape, 1))
    ghosts = f"CELL_DATA {count}\nFIELD FieldData 1\nvtkGhostType 1 {count} unsigned_char\n".encode() + bytes(count)
    path.write_bytes(w.vtk_image(path, LABELS, lps).read_bytes().replace(b"POINT_DATA", ghosts + b"\nPOINT_DATA"))
    reads_as(path, LABELS, lps)
    refuses(w.vtk_image(path, LABELS, lps, "COLOR_SCALARS picture 3", "u1"), "colour")


def test_numbers_with_a_decimal_comma_or_none(folder):
    def respell(path, pattern=rb"(\d)\.(\d)", new=rb"\1,\2"):
        path.write_bytes(re.sub(pattern, new, path.read_bytes()))
        return path

    reads_as(respell(w.metaimage(folder / "a.mhd", LABELS, AFFINE, detached="a.zraw")), LABELS, AFFINE)
    refuses(respell(folder / "a.mhd", rb"Spacing = \S+", b"Spacing = x"), "ElementSpacing")
    refuses(respell(w.nrrd(folder / "a.nhdr", LABELS, UPRIGHT, detached="a.gz")), "space directions")
    points, quads = w.cup((25.5, 28.5, 70.5))
    for name, options in ("a.obj", {}), ("a.stl", {"binary": False}):
        path = respell(w.mesh(folder / name, points, "triangle", w.triangles(quads), **options))
        close(volumes(answer("info", path))[1], w.enclosed_ml(points, quads), 1e-3)


def test_overlapping_layers(folder):
    truth = true_volumes(LABELS, AFFINE)
    segments = [("RV", 0, 1), ("LV", 0, 3), ("Epikard ä", 1, 1), ("unused", 1, 7)]
    info = answer("info", w.slicer(folder / "a.seg.nrrd", [LABELS * (LABELS != 2), LABELS > 1], AFFINE, segments))
    assert [label["name"] for label in info["labels"]] == ["RV", "Epikard ä", "LV", "unused"], info
    close(list(volumes(info).values()), [truth[1], truth[2] + truth[3], truth[3], 0])
    path = w.nrrd(folder / "old.seg.nrrd", np.stack([LABELS == 3, LABELS > 1]).astype("u1"), AFFINE,
                  kinds="list domain domain domain", extra="Segment0_Name:=LV\nSegment1_Name:=epi\n")
    both = w.dicom_seg(folder / "a.dcm", [(1, "LV", LABELS == 3), (2, "epi", LABELS > 1)], AFFINE)
    for path in path, both:
        close(list(volumes(answer("info", path)).values()), [truth[3], truth[2] + truth[3]])


def test_slicer_lists(folder):
    def keys(*layers):
        return "".join(f"Segment{n}_Layer:={layer}\nSegment{n}_LabelValue:={n + 1}\n" for n, layer in enumerate(layers))

    path, layers = folder / "a.seg.nrrd", np.stack([LABELS * (LABELS < 3), LABELS * (LABELS == 3)], -1)
    reads_as(w.nrrd(path, layers, AFFINE, kinds="domain domain domain list", extra=keys(0, 0, 1)), LABELS, AFFINE)
    beats(w.nrrd(path, BEAT.transpose(3, 0, 1, 2), AFFINE, kinds="list domain domain domain", extra=keys(0, 0, 0)))
    both = np.stack([BEAT * (BEAT < 3), BEAT * (BEAT == 3)])
    beats(w.nrrd(path, both, AFFINE, kinds="list domain domain domain list", extra=keys(0, 0, 1)))
    shares = np.array([-108, -30, 20, 108], "i1")[LABELS]
    reads_as(w.nrrd(path, shares, AFFINE,
                    extra="Segment0_ID:=a\nSegmentation_MasterRepresentation:=Fractional labelmap\n"),
             (LABELS > 1).astype("u1"), AFFINE)


def test_a_soft_mask_is_cut_at_a_half(folder):
    cavity = LABELS == 3
    soft = 0.6 * cavity + 0.2 * (np.roll(cavity, 1, 0).astype(float) + np.roll(cavity, -1, 0))
    soft[cavity & (soft < 1)] = 0.65
    assert reads_as(w.nifti(folder / "a.nii", soft, AFFINE), cavity.astype("u1"), AFFINE)["notes"]
    scan = np.array([0.1, 0.8, 0.25, 0.85])[LABELS] + np.random.default_rng(1).normal(0, 0.05, LABELS.shape)
    assert answer("info", w.nifti(folder / "a.nii", scan.clip(0, 1), AFFINE))["kind"] == "grey"


def test_dicom_seg_with_trigger_times_or_padding(folder):
    def timed(segments, jitter):
        def change(dataset):
            for group in dataset.PerFrameFunctionalGroupsSequence:
                time = 300 * group.FrameContentSequence[0].TemporalPositionIndex
                time += jitter * group.PlanePositionSequence[0].ImagePositionPatient[2]
                group.CardiacSynchronizationSequence = [w.item(NominalCardiacTriggerDelayTime=time)]
                del group.FrameContentSequence

        return w.edit_dicom(w.dicom_seg(folder / "a.dcm", segments, AFFINE, times=[1, 2, 3]), change)

    reads_as(timed(MASKS, 0.1), LABELS, AFFINE, placed=False)
    phases = [(3, "LV", BEAT[..., n] == 3) for n in (1, 5)]
    for jitter in 0, 0.1:
        close(answer("info", timed(phases, jitter))["labels"][0]["volume_by_frame_ml"],
              [true_volumes(BEAT[..., n], AFFINE)[3] for n in (1, 5)])

    def pad(dataset):
        dataset.PixelData = b"".join(np.packbits(picture, bitorder="little").tobytes()
                                     for picture in dataset.pixel_array)

    odd = LABELS[1:, 1:]
    plain = w.dicom_seg(folder / "plain.dcm", [(v, "", odd == v) for v in (1, 2, 3)], AFFINE)
    padded = w.edit_dicom(w.dicom_seg(folder / "padded.dcm", [(v, "", odd == v) for v in (1, 2, 3)], AFFINE), pad)
    assert answer("fit", padded)["model"] == answer("fit", plain)["model"]


def test_dicom_seg(folder):
    filled = np.flatnonzero(LABELS.any((0, 1)))
    cropped, shift = LABELS[:, :, filled[0]:filled[-1] + 1], np.eye(4)
    shift[2, 3] = filled[0]
    for n, measures in enumerate([{"SliceThickness": 6}, {"SliceThickness": 4, "SpacingBetweenSlices": 4}, {}]):
        path = w.dicom_seg(folder / "a.dcm", MASKS, AFFINE, ["BINARY", "FRACTIONAL"][n % 2], measures, implicit=n == 2)
        assert reads_as(path, cropped, AFFINE @ shift)["labels"][1]["name"] == "Myokard ä"
    reads_as(w.dicom_seg(folder / "no suffix", [(0, "", LABELS)], AFFINE, "LABELMAP"), cropped, AFFINE @ shift)
    odd = LABELS[1:, 1:].copy()
    odd[:, :, 5] = 0
    reads_as(w.dicom_seg(folder / "a.dcm", [(v, "", odd == v) for v in (1, 2, 3)], AFFINE), odd, AFFINE, placed=False)
    apart = LABELS * np.isin(np.arange(12), [4, 7]).astype("u1")
    path = w.dicom_seg(folder / "a.dcm", [(v, "", apart == v) for v in (1, 2, 3)], AFFINE,
                       measures={"SpacingBetweenSlices": 8})
    reads_as(path, apart, AFFINE, placed=False)
    phases = [(3, "LV", BEAT[..., n] == 3) for n in (1, 5)]
    info = answer("info", w.dicom_seg(folder / "a.dcm", phases, AFFINE, times=[1, 2]))
    close(info["labels"][0]["volume_by_frame_ml"], [true_volumes(BEAT[..., n], AFFINE)[3] for n in (1, 5)])
    refuses(w.dicom_seg(folder / "a.dcm", phases, AFFINE), "several pictures of one slice")


def test_dicom_series(folder):
    grey = np.random.default_rng(1).integers(-900, 900, (12, 10, 6, 2))

    def check(path, warnings=0):
        info = answer("info", path)
        assert (info["kind"], info["size"], info["frames"], len(info["warnings"])) == ("grey", [12, 10, 6], 2, warnings)
        close(info["spacing_mm"], [1.5, 1.6, 8])
        close(info["origin_mm"], AFFINE[:3, 3])

    first = w.dicom_series(folder / "a", grey, AFFINE, rle=True)
    w.dicom_series(folder / "a", grey[:8, :, :2], UPRIGHT, series=lambda k: 99, name="scout{}.dcm")
    (folder / "a/notes.txt").write_text("not DICOM")
    for path in first, folder / "a", folder:
        check(path)
    check(w.dicom_series(folder / "b", grey, AFFINE, series=lambda k: 10 + k, name="IM{}", implicit=True))
    check(w.dicom_series(folder / "c", grey, AFFINE, slices=[0, 1, 3, 4, 5]), warnings=1)
    first = w.dicom_series(folder / "d", grey, AFFINE, slices=[0, 1, 2, 4])
    w.dicom_series(folder / "d", grey, AFFINE @ np.diag([1, 1, 1.15, 1]), slices=[3])
    refuses(first, "unevenly spaced")
    first = w.dicom_series(folder / "e", grey, AFFINE, [0], rle=True)
    first.write_bytes(first.read_bytes().replace(b"1.2.840.10008.1.2.5", b"1.2.840.10008.1.2.9"))
    refuses(first, "compressed as “1.2.840.10008.1.2.9”")
    deep = folder / "cd/DICOM/PA1/ST1/SE1"
    deep.mkdir(parents=True)
    (deep / "loop").symlink_to(folder / "cd")
    first = w.dicom_series(deep, grey, AFFINE, implicit=True)
    for path in deep.glob("*.dcm"):
        bare = pydicom.dcmread(path)
        bare.preamble, bare.file_meta = None, pydicom.dataset.FileMetaDataset()
        bare.save_as(path)
    check(first)
    check(folder / "cd")
    (folder / "empty").mkdir()
    refuses(folder / "empty", "no DICOM series")


def test_surfaces(folder):
    points, quads = w.cup((25, 28, 70))
    expected = w.enclosed_ml(points, quads)
    turned = points @ w.rotation((1, 2, 3), 40)[:3, :3].T + 100
    paths = [w.mesh(folder / "a.obj", turned, "quad", quads), w.big_endian_ply(folder / "big.ply", points, quads)]
    for binary in False, True:
        paths += [w.mesh(folder / f"{binary}.STL", turned, "triangle", w.triangles(quads), binary=binary),
                  w.mesh(folder / f"{binary}.ply", turned, "quad", quads, binary=binary),
                  w.polydata(folder / f"{binary}.vtk", turned, quads, binary, strips=binary)]
    binary = (folder / "True.STL").read_bytes()
    (folder / "solid.stl").write_bytes(b"solid heart".ljust(80) + binary[80:])
    (folder / "slashes.obj").write_text("mtllib none.mtl\n" + "".join(
        "".join("v {} {} {}\n".format(*turned[n]) for n in quad) + "f -4/1/1 -3//1 -2/1 -1 # quad\n" for quad in quads))
    for path in paths + [folder / "solid.stl", folder / "slashes.obj"]:
        close(volumes(answer("info", path))[1], expected, 1e-3, path.name)
    for factor, unit in (1e-3, "metres"), (0.1, "centimetres"):
        info = answer("info", w.mesh(folder / "a.ply", points * factor, "quad", quads))
        close(volumes(info)[1], expected, 1e-3)
        assert f"in {unit}" in info["warnings"][0]
    slivers = w.cup((25, 28, 70), 1, 150000)
    close(volumes(answer("info", w.mesh(folder / "slivers.ply", slivers[0], "quad", slivers[1])))[1],
          w.enclosed_ml(*slivers), 2e-3)
    holed = w.mesh(folder / "a.ply", points, "quad", np.delete(quads, np.s_[200::301], 0))
    assert "holes" in answer("info", holed)["warnings"][0]
    (folder / "cut.obj").write_bytes((folder / "a.obj").read_bytes().rsplit(b"\n", 900)[0])
    refuses(folder / "cut.obj", "truncated")
    refuses(w.mesh(folder / "flat.obj", points * [1, 1, 0], "quad", quads), "does not enclose")
    refuses(w.mesh(folder / "short.obj", points[:-5], "quad", quads), "names a point")


def test_meshes_as_editors_and_rhino_leave_them(folder):
    points, quads = w.cup((25, 28, 70), 12, 24)
    paths = [w.mesh(folder / f"a.{suffix}", points, "triangle", w.triangles(quads), binary=False)
             for suffix in ("stl", "ply")]
    wrapped = folder / "a.obj"
    wrapped.write_text("".join("v {} {} \\\n{}\n# C:\\\n".format(*point) for point in points)
                       + "".join("f {} \\\n{}\\\n{} {}\n".format(*quad + 1) for quad in quads))
    for path in *paths, wrapped:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r"))
        close(volumes(answer("info", path))[1], w.enclosed_ml(points, quads), 1e-3, path.name)


def test_meshes_that_slicer_marks_as_lps(folder):
    points, quads = w.cup((25, 28, 70))
    points += (100, -50, 20)
    for name, old in ("a.stl", b"solid"), ("a.ply", b"comment"), ("a.obj", b"#"), ("a.vtk", b"written by"):
        for space, sign in (b"RAS", 1), (b"LPS", -1):
            options = {} if name == "a.obj" else {"binary": False}
            path = w.mesh(folder / name, points * (sign, sign, 1), "triangle", w.triangles(quads), **options)
            path.write_bytes(path.read_bytes().replace(old, old + b" 3D Slicer output. SPACE=" + space, 1))
            close(centre(answer("info", path)), [100, -50, -15])


def test_volume_meshes_and_shells(folder):
    inner, outer = (25, 28, 70), (34, 36, 78)
    expected = w.enclosed_ml(*w.cup(outer)) - w.enclosed_ml(*w.cup(inner))
    points, cells = w.hexahedra(inner, outer)
    wedges = np.concatenate([cells[:, [0, 1, 2, 4, 5, 6]], cells[:, [0, 2, 3, 4, 6, 7]]])
    tetrahedra = cells[:, [[0, 1, 2, 6], [0, 2, 3, 6], [0, 3, 7, 6], [0, 7, 4, 6], [0, 4, 5, 6], [0, 5, 1, 6]]]
    for path in (w.mesh(folder / "hex.vtk", points, "hexahedron", cells),
                 w.mesh(folder / "wedge.vtk", points, "wedge", wedges, fmt_version="4.2"),
                 w.mesh(folder / "tet.vtk", points, "tetra", tetrahedra.reshape(-1, 4), fmt_version="4.2"),
                 w.mesh(folder / "two cups.ply", points, "quad", cells.reshape(-1, 4))):
        close(volumes(answer("info", path))[1], expected, 1e-3, path.name)


def test_vtk_xml_in_every_encoding(folder):
    points, quads = w.cup((25, 28, 70), 12, 24)
    points = points + (20, 30, 0)
    wanted = answer("info", w.polydata(folder / "a.vtk", points, quads, binary=True))
    for n, (store, packing) in enumerate([("ascii", None), *((store, packing) for store in ("binary", "base64", "raw")
                                                             for packing in (None, "ZLib", "LZ4", "LZMA"))]):
        options = store, packing, ["UInt64", "UInt32", "UInt64"][n % 3], "<>"[n % 5 == 2]
        lps = n % 2
        path = w.VtkXml(*options).surface(folder / "a.vtp", points * ((-1, -1, 1) if lps else 1), quads,
                                          [b"RAS", b"LPS"][lps])
        info = answer("info", path)
        close([volumes(info)[1], *info["origin_mm"]], [volumes(wanted)[1], *wanted["origin_mm"]], 1e-4, options)
        path.write_bytes(path.read_bytes()[:-300])
        refuses(path, "truncated")
        reads_as(w.VtkXml(*options).image(folder / "a.vti", LABELS, AFFINE), LABELS, AFFINE)
    points, cells = w.hexahedra((25, 28, 70), (34, 36, 78), rings=12, sectors=24)
    wanted = volumes(answer("info", w.mesh(folder / "a.vtk", points, "hexahedron", cells)))
    for options in {"binary": False}, *({"compression": packing, "header_type": size} for size in ("UInt32", "UInt64")
                                        for packing in (None, "zlib", "lzma")):
        close(volumes(answer("info", w.mesh(folder / "a.vtu", points, "hexahedron", cells, **options)))[1], wanted[1])


def test_names_and_a_german_locale(folder):
    if subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-15", folder / "de_DE"], check=False).returncode:
        raise Skip("the German locale cannot be built")
    german = {"LOCPATH": str(folder), "LC_ALL": "de_DE"}
    for write, name in (w.nifti, "NII.GZ"), (w.nrrd, "NRRD"), (w.metaimage, "MHA"):
        path = write(folder / f"a.{name.lower()}", LABELS, AFFINE).rename(folder / f"Müller 心脏 1,5.{name}")
        reads_as(path, LABELS, AFFINE, env=german)
    reads_as(w.dicom_seg(folder / "é.DCM", MASKS, AFFINE), LABELS, AFFINE, placed=False, env=german)
    points, quads = w.cup((25.5, 28.5, 70.5))
    info = answer("info", w.mesh(folder / "é é.OBJ", points, "quad", quads), env=german)
    close(volumes(info)[1], w.enclosed_ml(points, quads), 1e-3)


def test_headers_stay_in_their_folder(folder):
    (folder / "in/sub").mkdir(parents=True)
    (folder / "in/link.raw").symlink_to(folder / "out.raw")
    for write in (lambda name: w.nrrd(folder / "in/a.nhdr", LABELS, AFFINE, "raw", detached=name),
                  lambda name: w.metaimage(folder / "in/a.mhd", LABELS, AFFINE, False, name)):
        reads_as(write("./sub/a.raw"), LABELS, AFFINE)
        for name in "../out.raw", str(folder / "out.raw"), "sub/../../out.raw", "link.raw":
            refuses(write(name), "outside its own folder")


def test_huge_claims_are_refused_under_a_memory_cap(folder):
    def patch(path, old, new):
        assert old in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old, new))
        return path

    cap = {"cap_bytes": 1 << 30}
    for size, words in ((30000, 30000, 30000), "limit"), ((1200, 1200, 1200), "truncated"), ((72, -64, 12),
                                                                                             "valid size"):
        spelled = " ".join(map(str, size)).encode()
        path = w.nifti(folder / "a.nii", LABELS, AFFINE)
        refuses(patch(path, struct.pack("<3h", 72, 64, 12), struct.pack("<3h", *size)), words, **cap)
        (folder / "a.nii.gz").write_bytes(gzip.compress(path.read_bytes()))
        refuses(folder / "a.nii.gz", words, **cap)
        for write, name in (w.nrrd, "a.nrrd"), (w.metaimage, "a.mha"), (w.vtk_image, "a.vtk"):
            refuses(patch(write(folder / name, LABELS, AFFINE), b"72 64 12", spelled), words, **cap)
    points, quads = w.cup((25, 28, 70))
    for count, words in (b"4000000000", "limit"), (b"19000000", "truncated"):
        refuses(patch(w.mesh(folder / "a.ply", points, "quad", quads), b"vertex 3280", b"vertex " + count), words,
                **cap)
        refuses(patch(w.polydata(folder / "a.vtk", points, quads), b"POINTS 3280", b"POINTS " + count), words, **cap)
        (folder / "a.stl").write_bytes(bytes(80) + struct.pack("<I", int(count)) + bytes(500))
        refuses(folder / "a.stl", words, **cap)
    rows = b"\x28\x00\x10\x00US\x02\x00"
    for count, words in (65535, "limit"), (8000, "truncated"):
        path = w.dicom_seg(folder / "a.dcm", MASKS, AFFINE)
        refuses(patch(path, rows + struct.pack("<H", 64), rows + struct.pack("<H", count)), words, **cap)


def test_the_largest_images_that_users_bring(folder):
    for shape in (512, 512, 600), (256, 256, 16, 50):
        labels = np.zeros(shape, "u1", order="F")
        labels[100:172, 100:164, 2:14] = LABELS.reshape(LABELS.shape + (1,) * (len(shape) - 3))
        info = answer("info", w.nifti(folder / "a.nii.gz", labels, AFFINE), cap_bytes=1 << 30)
        close(volumes(info)[3], true_volumes(LABELS, AFFINE)[3])


def test_public_test_files(folder):
    """Sizes are the headers', and counts of voxels are NumPy's on the decoded data."""
    ball = [30, 30, 30], [1, 1, 1], 1, {257: 14328}
    chest = {1: 8487, 2: 1216, 3: 2712, 4: 3259, 5: 34450, 6: 33700, 7: 154589}
    slicer, ct = ([128, 128, 34], [3.046876, 3.046876, 10], 1), [0.488281, 0.488281, 1.25]
    expected = {
        "BallBinary30x30x30": ball, "test2d_ascii": ([3, 9, 1], [1.0458, 2, 1], 1, dict.fromkeys(range(1, 28), 1)),
        "test_simple4d_raw": ([1, 1, 1], [1.5, 1.5, 1], 1, {}), "anatomical": ([33, 41, 25], [2, 2, 2], 1, {}),
        "example_nifti2": ([32, 20, 12], [2, 2, 2.2], 2, {}), "standard": ([4, 5, 7], [1, 3, 2], 1, {255: 30}),
        "image10x10x10": ([10, 10, 10], [1, 1, 1], 1, {}), "Segmentation.": (*slicer, chest),
        "SegmentationOverlapping": (*slicer, {**chest, 8: 19139}),
        "seg.": ([128, 128, 13], [3.537818, 3.537818, 3.375], 1, {1: 795}),
        "seg_image_ct_binary.": ([16, 16, 3], ct, 1, {1: 638}), "seg_image_ct_binary_f": ([16, 16, 3], ct, 1, {1: 638}),
        "seg_image_ct_binary_o": ([16, 16, 165], ct, 1, {1: 64, 2: 16}),
    }
    small = np.frombuffer(zlib.decompress(shared("formats/panimg/image5x6x7.zraw").read_bytes()), "i1")
    expected["image5x6x7"] = [5, 6, 7], [1, 1, 1], 1, true_volumes(small, np.eye(3) * 10)
    packed = shared("formats/panimg/image10x11x12x13.mha").read_bytes().split(b"LOCAL\n")[1]
    frames = np.frombuffer(zlib.decompress(packed), "u1").reshape(13, -1)
    expected["image10x11x12x13"] = [10, 11, 12], [0.429, 0.429, 0.5], 13, {2: (frames == 2).sum(1).max()}
    for path in sorted(shared("formats").glob("*/*")):
        if not path.name.endswith("raw"):
            (size, spacing, frames, counts), = [row for start, row in expected.items() if path.name.startswith(start)]
            info = answer("info", path)
            assert (info["size"], info["frames"], list(volumes(info))) == (size, frames, list(counts)), path.name
            close(info["spacing_mm"], spacing, what=path.name)
            close(list(volumes(info).values()), np.array(list(counts.values())) * np.prod(spacing) / 1000,
                  what=path.name)


def test_real_hearts_have_the_listed_volumes(folder):
    with open(shared("manifest.csv"), encoding="utf-8") as manifest:
        rows = [row for row in csv.DictReader(manifest) if row["cavity_ml"]]
    assert len(rows) > 60
    for row in rows:
        info = answer("info", shared(row["file"]))
        by_frame = {str(label["value"]): label["volume_by_frame_ml"] for label in info["labels"]}
        cavity = by_frame[row["cavity_label"]]
        wall = sum(by_frame[label][np.argmax(cavity)] for label in row["wall_labels"].split("+"))
        close([max(cavity), wall], [float(row["cavity_ml"]), float(row["wall_ml"])], 1e-3, row["file"])
        assert not info["warnings"], info


main(globals())
