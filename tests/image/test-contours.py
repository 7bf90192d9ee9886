"""Contours of a ventricle whose volumes have a closed form, in each format that holds them."""
import numpy as np
import outlines as o
from checks import answer, close, main, refuses, run, saved_image, shared

HEIGHTS = np.arange(-65, 40, 10.0)
ED, ES = o.Ventricle(), o.Ventricle(0.7)


def by_frame(info, value):
    return next(label["volume_by_frame_ml"] for label in info["labels"] if label["value"] == value)


def simpson_ml(heart, radii, heights=HEIGHTS):
    slices = [heart.short_axis(radii, z) for z in heights]
    return sum(o.area_mm2(points) for points in slices if points is not None) * (heights[1] - heights[0]) / 1000


def has_simpson_volumes(info, hearts=(ED, ES)):
    close(by_frame(info, 1), [simpson_ml(heart, heart.inner) for heart in hearts], 0.01)
    close(by_frame(info, 2), [simpson_ml(heart, heart.outer) - simpson_ml(heart, heart.inner) for heart in hearts],
          0.015)


def has_true_volumes(info, hearts, tolerance):
    close(by_frame(info, 1), [heart.volume_ml(heart.inner) for heart in hearts], tolerance)
    close(by_frame(info, 2), [heart.volume_ml(heart.outer) - heart.volume_ml(heart.inner) for heart in hearts],
          2 * tolerance)


def lies_where_drawn(folder, path):
    """The ventricle's axis is at (0, 0) of its own frame, and this tells a quarter of a pixel's error."""
    answer("estimate", path, "--edp", 10, "--save", folder / "a.diastole")
    voxels, affine = saved_image(folder / "a.diastole", "segmentation.seg.nrrd")
    k, j, i = np.nonzero(voxels[0] == 1)
    own = (np.column_stack([i, j, k, np.ones(len(i))]) @ affine.T * (-1, -1, 1) - o.TO_LPS[:3, 3]) @ o.TO_LPS[:3, :3]
    assert np.abs(own[:, :2].mean(0)).max() < 0.1, own.mean(0)
    assert np.abs(own[:, 2, None] - HEIGHTS).min(1).max() < 0.01


def test_short_axes_alone_give_simpsons_volumes(folder):
    frames = [list(o.contours(heart, HEIGHTS)) for heart in (ED, ES)]
    info = answer("info", o.guide_points(folder / "GPFile.txt", frames, newline="\r\n"))
    has_simpson_volumes(info)
    close(info["spacing_mm"][2], 10)
    assert not info["warnings"] and not info["notes"], info
    fit = answer("fit", folder / "GPFile.txt")
    close(fit["function"]["ejection_fraction"], 1 - simpson_ml(ES, ES.inner) / simpson_ml(ED, ED.inner), 0.02)
    lies_where_drawn(folder, folder / "GPFile.txt")


def test_guide_points_with_any_line_ending(folder):
    frames = [list(o.contours(heart, HEIGHTS)) for heart in (ED, ES)]
    for newline in "\r", "\r\r\n":
        has_simpson_volumes(answer("info", o.guide_points(folder / "a.txt", frames, newline=newline)))


def test_long_axes_give_base_and_apex_whatever_the_slices(folder):
    """Slices 18 mm apart, each shifted by breathing, miss Simpson's volume by up to a tenth."""
    hearts = [o.Ventricle(squeeze) for squeeze in np.linspace(1, 0.65, 11)]
    for seed, direction in enumerate([1, -1]):
        random = np.random.default_rng(seed)
        heights = (np.arange(-60, 40, 18.0) + random.uniform(0, 18))[::direction]
        shifts = random.normal(0, 2, (len(heights), 3)) * (1, 1, 0)
        for frame, heart in enumerate(hearts):
            o.guide_points(folder / f"{seed}/GPFile_{frame}.txt",
                           [o.contours(heart, heights, o.LONG_AXES[seed:], shifts)])
        has_true_volumes(answer("info", folder / str(seed)), hearts, 0.03)
    has_true_volumes(answer("info", folder / "0/GPFile_10.txt"), hearts[-1:], 0.03)


def test_a_slice_that_the_valve_cuts_does_not_shrink_the_base(folder):
    heights = np.arange(-50, 25, 18.0)
    drawn = [(name, k, points[:20] if k == 4 else points) for name, k, points in o.contours(ED, heights, o.LONG_AXES)]
    has_true_volumes(answer("info", o.guide_points(folder / "a.txt", [drawn])), [ED], 0.03)


def test_the_septum_closes_both_ventricles(folder):
    drawn, right_ml = [], 0
    for name, k, points in o.contours(ED, HEIGHTS):
        if name != "SAX_LV_EPICARDIAL" or not 3 <= k <= 7:
            drawn.append((name, k, points))
            continue
        free_wall = points[:21] * (1 + 0.7 * np.sin(np.linspace(0.2, np.pi - 0.2, 21)))[:, None] ** (1, 1, 0)
        right_ml += o.area_mm2(np.concatenate([free_wall, points[20::-1]])) / 100
        drawn += [(name, k, points[21:]), ("SAX_RV_SEPTUM", k, points[:21]), ("SAX_RV_FREEWALL", k, free_wall)]
    info = answer("info", o.guide_points(folder / "a.txt", [drawn]))
    has_simpson_volumes(info, [ED])
    close(by_frame(info, 3), [right_ml], 0.02)


def test_frames_that_are_drawn_in_part(folder):
    stray = list(o.contours(ES, HEIGHTS))[3:4]
    cavity = [contour for contour in o.contours(ES, HEIGHTS) if "ENDO" in contour[0]]
    info = answer("info", o.guide_points(folder / "a.txt", [o.contours(ED, HEIGHTS, o.LONG_AXES), stray, cavity]))
    close(by_frame(info, 1), [simpson_ml(heart, heart.inner) for heart in (ED, ES)], 0.01)
    assert by_frame(info, 2)[1] == 0 and "too few slices" in info["warnings"][0] and "alone" in info["notes"][0], info


def test_uneven_slices_each_stand_for_their_own_slab(folder):
    for heights in [-60, -50, -42, -30, -17, -8, 0, 11, 20], [-60, -50, -40, -35, -30, -20, -10, 0, 10, 20]:
        info = answer("info", o.guide_points(folder / "a.txt", [o.contours(ED, heights)]))
        close(by_frame(info, 1), [ED.volume_ml(ED.inner)], 0.03)


def regions(heart, suffix="", phase=None):
    drawn = list(o.contours(heart, HEIGHTS))
    return {f"LV {part}{suffix}": [(points, None if phase is None else o.picture_uid(k, phase))
                                   for name, k, points in drawn if part.upper() in name] for part in ("endo", "epi")}


def fits_as_drawn(path):
    function = answer("fit", path)["function"]
    close([function["edv_ml"], function["esv_ml"]], [simpson_ml(heart, heart.inner) for heart in (ED, ES)], 0.01)
    close(function["mass_g"], 1.05 * (simpson_ml(ED, ED.outer) - simpson_ml(ED, ED.inner)), 0.02)


def test_structure_sets(folder):
    one = regions(ED)
    ring = {"Blut ä": one["LV endo"], "Myocardium": one["LV epi"] + one["LV endo"]}
    info = answer("info", o.structure_set(folder / "ring", ring))
    has_simpson_volumes(info, [ED])
    assert (info["format"], info["labels"][0]["name"]) == ("DICOM RT Structure Set", "Blut ä"), info
    fits_as_drawn(o.structure_set(folder / "named.dcm", {**regions(ED, "_ED"), **regions(ES, " ES")}))
    for n, heart in (9, ED), (10, ES):
        o.structure_set(folder / f"phases/{n}.dcm", regions(heart))
    fits_as_drawn(folder / "phases")
    assert np.diff(by_frame(answer("info", folder / "phases"), 1)) < 0
    o.structure_set(folder / "phases/11.dcm", one, patient="2")
    refuses(folder / "phases", "open the file itself")


def test_an_outline_too_long_for_an_explicit_type(folder):
    """Past 64 KiB, its text is stored as of unknown type (PS3.5 6.2.2)."""
    dense = [(ED.short_axis(ED.inner, z, 4000), None) for z in (-20, -10)]
    info = answer("info", o.structure_set(folder / "a.dcm", {"LV": dense}, implicit=False))
    close(by_frame(info, 1), [sum(o.area_mm2(points) for points, _ in dense) / 100], 0.01)


def test_a_structure_set_of_several_phases_needs_its_pictures(folder):
    both = {name: outlines + regions(ED, phase=0)[name] for name, outlines in regions(ES, phase=3).items()}
    path = o.structure_set(folder / "study/rt.dcm", both)
    refuses(path, "several phases")
    o.pictures(folder / "study", HEIGHTS, 8)
    for given in path, path.parent:
        fits_as_drawn(given)
    close(answer("info", path)["heart_rate"], 75)


def test_workspaces(folder):
    late = [(o.picture_uid(k, 0, 50), "saendocardialContour", k, ED.short_axis(ED.outer, z))
            for k, z in enumerate(HEIGHTS[:9])]
    muscle = [(o.picture_uid(5, 0), "sapapilMuscContour", 5, ED.short_axis(ED.inner / 2, HEIGHTS[5]))]
    path = o.workspace(folder / "study/a.cvi42wsx", {0: o.contours(ED, HEIGHTS), 3: o.contours(ES, HEIGHTS)}, HEIGHTS,
                       late + muscle)
    refuses(path, "DICOM files")
    o.pictures(folder / "study/dicom", HEIGHTS, 8, long_axes=3)
    o.pictures(folder / "study/dicom", HEIGHTS, 1, series=50)
    info = answer("info", path)
    has_simpson_volumes(info)
    assert not info["warnings"] and info["heart_rate"] == 75 and info["frame_ms"] is None, info
    fits_as_drawn(path.parent)
    lies_where_drawn(folder, path)

    hearts = [o.Ventricle(squeeze) for squeeze in np.linspace(1, 0.7, 8)]
    o.workspace(path, {phase: o.contours(heart, HEIGHTS, o.LONG_AXES) for phase, heart in enumerate(hearts)}, HEIGHTS)
    info = answer("info", path)
    has_true_volumes(info, hearts, 0.03)
    assert info["frame_ms"] == 100
    (folder / "study/dicom/1-4-2").unlink()
    assert "2 contours are on pictures" in answer("info", path)["warnings"][0]
    path.write_bytes(path.read_bytes()[:-500])
    refuses(path, "truncated")
    refuses(path.rename(path.with_suffix(".cvi42ws")), "binary workspace")


def test_bad_contours_are_refused(folder):
    drawn = list(o.contours(ED, HEIGHTS, o.LONG_AXES))
    refuses(o.guide_points(folder / "a.txt", [[c for c in drawn if c[1] >= 100]]), "no short-axis contours")
    refuses(o.guide_points(folder / "a.txt", [[c for c in drawn if c[1] == 4]]), "fewer than two")
    path = o.guide_points(folder / "a.txt", [drawn])
    path.write_text(path.read_text() + "12.5\t3.")
    refuses(path, "damaged or cut short")
    path.write_text(o.guide_points(path, [drawn]).read_text().replace("\t", ";"))
    refuses(path, "Line 2")
    refuses(o.guide_points(folder / "a.txt", [drawn[:2]] * 201), "limit of 200 frames")
    for frame in range(201):
        o.guide_points(folder / f"many/GPFile_{frame}.txt", [])
    refuses(folder / "many", "limit of 200 frames")


def test_the_scanners_study_has_biv_mes_volumes(folder):
    study = shared("hearts/scanner")
    done = run("estimate", study / "contours", "--grey", study / "dicom", "--edp", 10)
    assert "series 7001–12001 (slices: 6, frames: 25)" in done.stdout and "rey image" not in done.stderr, done.stderr
    cavity = by_frame(answer("info", study / "contours"), 1)
    close([cavity[0], cavity[9]], [173, 70], 0.08)
    assert (np.diff(cavity[:11]) < 0).all() and (np.diff(cavity[10:19]) > 0).all(), cavity


main(globals())
