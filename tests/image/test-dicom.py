"""Studies as scanners and archives write them: the right pictures must come to lie under the mask.

A picture's pixels are 100 × its phase + its slice, so a saved case shows which was put where.
"""
import json
import re
import zipfile

import numpy as np
import writers as w
from checks import answer, close, main, refuses, run, saved_image, shared, true_volumes, volumes

SHAPE, SPACING, PHASES = (36, 32, 12), (3, 3.2, 8), 8
BEAT = np.stack([w.heart(SHAPE, SPACING, s)[0] for s in (1, 0.9, 0.75, 0.65, 0.8, 0.9, 0.92, 0.96)], -1)
AFFINE = w.rotation((1, 2, 3), 40) @ w.heart(SHAPE, SPACING)[1]
SLICES = range(SHAPE[2])
RIGHT = 100 * np.arange(PHASES)[:, None] + np.arange(SHAPE[2])


def beat_ms(k):
    return 800 + 40 * ((5 * k) % 7 - 3)


def picture(k, phase, series=1, value=None, affine=AFFINE, **attributes):
    """An attribute of None is left out."""
    orientation, pixel_spacing = w.plane(affine)
    attributes = {
        "Modality": "MR", "PatientName": "Secret^Name", "SeriesInstanceUID": f"2.25.{series}", "SeriesNumber": series,
        "SeriesDescription": "Secret cine", "ImageType": ["ORIGINAL", "PRIMARY", "M"], "SliceThickness": 6,
        "ImageOrientationPatient": orientation, "PixelSpacing": pixel_spacing,
        "ImagePositionPatient": w.position(affine, k), "TriggerTime": beat_ms(k) * phase / PHASES,
        "InstanceNumber": 1 + int(k) * PHASES + phase, "Rows": SHAPE[1], "Columns": SHAPE[0], "BitsAllocated": 16,
        "BitsStored": 16, "HighBit": 15, "PixelRepresentation": 0, **attributes}
    dataset = w.item(**{name: given for name, given in attributes.items() if given is not None})
    pixels = np.broadcast_to(100 * phase + k if value is None else value, SHAPE[1::-1])
    dataset.add_new("PixelData", "OW", pixels.astype("<u2").tobytes())
    return dataset


def cine(slices=SLICES, phases=PHASES, vary=lambda k, phase: {}, **attributes):
    return [picture(k, phase, **{**attributes, **vary(k, phase)}) for k in slices for phase in range(phases)]


def save(folder, datasets):
    folder.mkdir(parents=True, exist_ok=True)
    names = np.random.default_rng(1).permutation(len(datasets))
    return [w.save_dicom(folder / f"IM{name}", dataset, "1.2.840.10008.5.1.4.1.1.4")
            for name, dataset in zip(names, datasets)][0]


def shown(folder, grey, *options, mask=BEAT):
    """The value in the middle of each [frame, slice] of the saved case, and all that was said of the grey image."""
    result = answer("estimate", w.nifti(folder / "mask.nii", mask, AFFINE), "--edp", 10, "--grey", grey, "--save",
                    folder / "case.diastole", *options)
    with zipfile.ZipFile(folder / "case.diastole") as case:
        assert b"Secret" not in case.read("case.json") + case.read("grey.nrrd") + json.dumps(result).encode()
    voxels, _ = saved_image(folder / "case.diastole", "grey.nrrd")
    said = {key: [text for text in result[key] if "rey image" in text or "DICOM" in text]
            for key in ("warnings", "notes")}
    return np.rint(voxels[:, :, voxels.shape[2] // 2, voxels.shape[3] // 2]), said


def is_right(folder, grey, series="1", *options):
    values, said = shown(folder, grey, *options)
    assert np.array_equal(values, RIGHT), values
    assert not said["warnings"] and f"series {series} " in said["notes"][0], said
    return said


def test_phases_by_whatever_the_file_gives(folder):
    shuffled = np.random.default_rng(2).permutation(200).tolist()
    for n, key in enumerate([lambda phase: {"TemporalPositionIdentifier": phase + 1},
                             lambda phase: {"AcquisitionTime": f"1015{57 + phase / 10:09.6f}"},
                             lambda phase: {"TemporalPositionIdentifier": 1, "TriggerTime": 90 * phase},
                             lambda phase: {"InstanceNumber": phase + 1, "TriggerTime": 0}]):
        save(folder / f"{n}/a", cine(vary=lambda k, phase, key=key: {
            "TriggerTime": None, "InstanceNumber": shuffled[k * PHASES + phase] + 1, **key(phase)}))
        is_right(folder, folder / f"{n}/a")


def test_one_picture_for_each_place_and_time(folder):
    def general_electric(datasets, kind):
        for dataset in datasets:
            dataset.private_block(0x43, "GEMS_PARM_01", create=True).add_new(0x2f, "SS", kind)
        return datasets

    later = {"value": 7777, "vary": lambda k, phase: {"InstanceNumber": 500 + k * PHASES + phase}}
    spoilt = cine([4], value=7777, vary=lambda k, phase: {"InstanceNumber": phase + 1, "TriggerTime": 111 * phase})
    for n, others in enumerate([cine(ImageType=["ORIGINAL", "PRIMARY", "P_FFE", "P", "FFE"], **later),
                                cine(ImageType=["DERIVED", "PRIMARY", "M"], **later), cine(EchoNumbers=2, **later),
                                general_electric(cine(**later), 1), cine([2, 3]), spoilt,
                                cine(series=2, ImageType=["ORIGINAL", "PRIMARY", "P", "RETRO"], **later)]):
        save(folder / f"{n}/a", general_electric(cine(), 0) + others)
        is_right(folder, folder / f"{n}/a")


def test_the_series_that_fits_is_chosen_and_named(folder):
    elsewhere = w.rotation((1, 0, 0), 90) @ AFFINE
    save(folder / "a", cine(series=4)
         + cine(phases=12, series=7, value=7777, TriggerTime=None, SeriesDescription="perf")
         + cine(range(14), series=9, value=8888, affine=elsewhere)
         + cine(phases=1, series=12, value=9999, SeriesDescription="late"))
    is_right(folder, folder / "a", "4")
    values, said = shown(folder, folder / "a", "--series", 7)
    assert (values == 7777).all() and "has 12 frames and the segmentation 8" in said["warnings"][0], said
    assert sorted(series["number"] for series in answer("info", folder / "a")["series"]) == [4, 7, 9, 12]
    assert answer("info", folder / "a", "--series", 12)["frames"] == 1
    done = run("info", folder / "a", "--series", 5)
    assert done.returncode == 1 and "no series 5" in done.stderr and "12" in done.stderr, done.stderr


def test_of_two_whole_scans_the_later_is_shown_and_the_other_offered(folder):
    save(folder / "a", [p for k in SLICES for p in cine([k], series=10 + k, value=7777) + cine([k], series=30 + k)])
    assert "series 10 suits" in is_right(folder, folder / "a", "30–41")["notes"][1]
    assert (shown(folder, folder / "a", "--series", 15)[0] == 7777).all()


def test_a_stack_is_gathered_from_series_and_folders(folder):
    pairs = cine(vary=lambda k, phase: {"series": 1 + k // 2, "SeriesDescription": f"SAX_b{k // 2}"})
    interleaved = cine(vary=lambda k, phase: {"series": 1 + k % 6})
    named = cine(vary=lambda k, phase: {"series": 1 + k // 2, "SeriesDescription": ["base", "mid", "apex"][k // 4]})
    repeated = cine(vary=lambda k, phase: {"value": 7777} if k == 5 else {}) + cine([5], series=6)
    for n, datasets in enumerate([pairs, interleaved, named, repeated]):
        first = save(folder / f"{n}/a", datasets)
        is_right(folder, folder / f"{n}/a", "1–6")
        if datasets is not repeated:
            is_right(folder, first, "1–6")
    for layout in "flat/Se{}", "archive/{}/DICOM":
        firsts = [save(folder / layout.format(k), cine([k], series=k + 1)) for k in SLICES]
        save(folder / layout.format(99), cine([12], series=99, PatientID="somebody else"))
        for path in firsts[3], firsts[3].parent:
            is_right(folder, path, "1–12")
    save(folder / "stray/a", cine() + cine([3.4], series=2, value=7777))
    assert np.array_equal(shown(folder, folder / "stray/a")[0], RIGHT)


def enhanced(pictures, time):
    """One file of many pictures, as newer scanners write. `time` gives a picture's groups that tell its phase."""
    first = pictures[0]
    dataset = w.item(**{name: getattr(first, name) for name in
                        "SeriesInstanceUID SeriesNumber Rows Columns BitsAllocated BitsStored HighBit "
                        "PixelRepresentation".split()}, NumberOfFrames=len(pictures), InstanceNumber=1,
                     ImageType=["ORIGINAL", "PRIMARY", "MIXED", "NONE"])
    dataset.DimensionIndexSequence = [w.item(DimensionIndexPointer=tag) for tag in (0x00209057, 0x00209153)]
    dataset.SharedFunctionalGroupsSequence = [w.item(
        PlaneOrientationSequence=[w.item(ImageOrientationPatient=first.ImageOrientationPatient)],
        PixelMeasuresSequence=[w.item(PixelSpacing=first.PixelSpacing)])]
    pictures = [pictures[n] for n in np.random.default_rng(3).permutation(len(pictures))]
    dataset.PerFrameFunctionalGroupsSequence = [w.item(
        PlanePositionSequence=[w.item(ImagePositionPatient=p.ImagePositionPatient)],
        MRImageFrameTypeSequence=[w.item(ComplexImageComponent="MAGNITUDE" if p.ImageType[2] == "M" else "PHASE")],
        **time(p, (p.InstanceNumber - 1) % PHASES)) for p in pictures]
    dataset.add_new("PixelData", "OW", b"".join(p.PixelData for p in pictures))
    return dataset


def triggered(p, phase):
    return {"CardiacSynchronizationSequence": [w.item(NominalCardiacTriggerDelayTime=float(p.TriggerTime))]}


def test_enhanced_files(folder):
    for n, time in enumerate([triggered,
                              lambda p, phase: {"FrameContentSequence": [w.item(DimensionIndexValues=[1, phase + 1])]},
                              lambda p, phase: {"FrameContentSequence": [w.item(TemporalPositionIndex=phase + 1)]}]):
        both = cine() + cine(ImageType=["ORIGINAL", "PRIMARY", "P"], value=7777)
        is_right(folder, save(folder / f"{n}/a", [enhanced(both, time)]))
    first = save(folder / "each/a", [enhanced(cine([k], series=k + 1), triggered) for k in SLICES])
    is_right(folder, first, "1–12")


def test_an_enhanced_files_echoes_and_stated_interval(folder):
    def echoed(p, phase):
        return {"FrameContentSequence": [w.item(TemporalPositionIndex=phase + 1)],
                "MREchoSequence": [w.item(EffectiveEchoTime=1.3 * p.EchoNumbers)]}

    dataset = enhanced(cine(EchoNumbers=1) + cine(EchoNumbers=2, value=7777), echoed)
    dataset.CardiacRRIntervalSpecified = 750
    path = save(folder / "a/a", [dataset])
    is_right(folder, path)
    close(answer("info", path)["heart_rate"], 80)


def test_jpeg_2000(folder):
    is_right(folder, w.compress_as_jpeg_2000(save(folder / "a/a", [enhanced(cine(), triggered)]), fragments=2))
    noise = np.random.default_rng(1).integers(0, 60000, SHAPE[1::-1])
    for n, wrapped in enumerate([False, True]):
        save(folder / f"{n}/a", cine(phases=1, value=noise))
        for path in (folder / f"{n}/a").iterdir():
            w.compress_as_jpeg_2000(path, wrapped=wrapped)
        assert (shown(folder, path, mask=BEAT[..., 0])[0] == noise[16, 18]).all()
    path.write_bytes(path.read_bytes().replace(b"\xff\x4f\xff\x51\x00\x29\x00\x00\x00\x00\x00\x24",
                                               b"\xff\x4f\xff\x51\x00\x29\x00\x00\x00\x00\x00\x25"))
    refuses(path, "cannot be decoded")


def test_what_the_grey_image_lacks_is_said_and_saved(folder):
    save(folder / "a/a", cine(range(7)))
    values, said = shown(folder, folder / "a/a")
    lacking = 100 * (BEAT[:, :, 7:, 0] > 0).sum() / (BEAT[..., 0] > 0).sum()
    assert abs(int(re.search(r"does not reach (\d+)%", said["warnings"][0])[1]) - lacking) < 1.5, said
    assert (values[:, 7:] == 0).all()
    assert said["warnings"][0] in answer("estimate", folder / "case.diastole")["warnings"]
    save(folder / "b/a", cine([k for k in SLICES if k != 5]))
    assert shown(folder, folder / "b/a")[1]["warnings"][0].startswith("Grey image: 1 slice is missing")
    save(folder / "c/a", cine(phases=16, vary=lambda k, phase: {"TriggerTime": 50 * phase}))
    values, said = shown(folder, folder / "c/a")
    assert np.array_equal(values // 100, 2 * (RIGHT // 100)) and "16 frames" in said["warnings"][0]


def test_a_single_phase_finds_its_own_pictures(folder):
    looks = np.array([200, 900, 100, 1000])[BEAT]
    save(folder / "a", cine(vary=lambda k, phase: {"value": looks[:, :, k, phase].T + phase}))
    values, said = shown(folder, folder / "a", mask=BEAT[..., [0, 3]])
    assert (values % 100 == [[0], [3]]).all() and "0, 3" in said["notes"][1], (values, said)
    noisy = looks[..., 3] + np.random.default_rng(1).integers(0, 90, SHAPE)
    values, said = shown(folder, w.nifti(folder / "es.nii", noisy, AFFINE, dtype=np.int16))
    assert [bool(row.any()) for row in values] == [phase == 3 for phase in range(PHASES)], values
    assert "has 1 frame and the segmentation 8" in said["warnings"][0]


def test_a_mask_without_a_header_is_sized_by_its_series(folder):
    save(folder / "a", cine() + cine(range(14), series=2, affine=np.diag([2, 2, 5, 1]), SeriesDescription="other"))
    result = answer("estimate", w.nifti(folder / "bare.nii", BEAT, np.eye(4)), "--edp", 10, "--grey", folder / "a")
    close(result["function"]["edv_ml"], true_volumes(BEAT[..., 0], AFFINE)[3], 0.01)
    assert any("lost its voxel size" in text for text in result["warnings"]), result["warnings"]


def test_frame_times_and_heart_rate(folder):
    usual = np.median([beat_ms(k) for k in SLICES])
    for n, (attributes, frame_ms, rate) in enumerate([
            ({"HeartRate": 60}, usual / PHASES, 60000 / usual), ({"NominalInterval": 1000}, usual / PHASES, 60),
            ({"TriggerTime": None, "HeartRate": 72}, None, 72), ({"TriggerTime": None}, None, None)]):
        info = answer("info", save(folder / f"{n}/a", cine(**attributes)))
        assert np.allclose(np.array([info["frame_ms"], info["heart_rate"]], float), np.array([frame_ms, rate], float),
                           equal_nan=True), info
    for step, rate in (0.1, 75), (100, 75), (1, None), (0, None), (0.003, None):
        info = answer("info", w.nifti(folder / "a.nii", BEAT, AFFINE, pixdim=[1, *SPACING, step, 1, 1, 1]))
        assert info["heart_rate"] is None if rate is None else abs(info["heart_rate"] - rate) < 1e-3, info
    sequence = w.nrrd(folder / "a.nrrd", BEAT, AFFINE, kinds="domain domain domain list",
                      extra="axis 3 index values:=0 125 250 375 500 625 750 875\n")
    close(answer("info", sequence)["heart_rate"], 60)


def test_a_segmentation_whose_slices_have_their_own_times(folder):
    """The base is empty in systole, and one slice is drawn in a single frame."""
    beat = BEAT.copy()
    beat[:, :, 10, 2:5] = beat[:, :, 1, 1:] = beat[:, :, 9, 0] = 0
    phases = [(value, "", beat[..., n] == value) for n in range(PHASES) for value in (2, 3)]
    corner = np.array(w.position(AFFINE, 0), float)

    def own_times(dataset):
        for group in dataset.PerFrameFunctionalGroupsSequence:
            k = round(np.linalg.norm(np.array(group.PlanePositionSequence[0].ImagePositionPatient, float) - corner) / 8)
            time = round(group.FrameContentSequence[0].TemporalPositionIndex * beat_ms(k) / PHASES)
            group.CardiacSynchronizationSequence = [w.item(NominalCardiacTriggerDelayTime=time)]
            del group.FrameContentSequence

    info = answer("info", w.edit_dicom(w.dicom_seg(folder / "a.dcm", phases, AFFINE,
                                                   times=np.repeat(range(PHASES), 2).tolist()),
                                       own_times))
    for label in info["labels"]:
        close(label["volume_by_frame_ml"], [true_volumes(beat[..., n], AFFINE)[label["value"]] for n in range(PHASES)])
    close(info["heart_rate"], 75, 0.06)


def test_reported_faults(folder):
    for name in "cine-order-by-temporal-position", "cine-magnitude-and-phase", "study-with-larger-series", \
            "stack-in-series-of-two":
        fault = shared(f"faults/{name}")
        answer("estimate", fault / "mask.nii.gz", "--edp", 12, "--grey", fault / "dicom", "--save",
               folder / "a.diastole")
        voxels = saved_image(folder / "a.diastole", "grey.nrrd")[0].reshape(10, 9, -1)
        assert (np.median(voxels, -1) // 100 == np.arange(10)[:, None]).all(), name
    close(volumes(answer("info", shared("faults/seg-with-own-trigger-times/seg.dcm")))[3], 137.4, 1e-3)
    info = answer("info", min(shared("hearts/scanner/dicom/Se3").iterdir()))
    assert (info["size"], info["frames"], round(info["heart_rate"])) == ([256, 208, 6], 25, 72), info


main(globals())
