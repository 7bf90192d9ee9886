"""The Python package against the command line, finite differences and its own page. Prints TAP."""
import concurrent.futures
import contextlib
import io
import json
import multiprocessing
import os
import pathlib
import re
import signal
import subprocess
import sys
import threading

import nibabel
import numpy as np

SOURCE, BUILD = (pathlib.Path(os.environ[name]) for name in ("G_TEST_SRCDIR", "G_TEST_BUILDDIR"))
sys.path[:0] = [str(BUILD / "python"), str(SOURCE / "tests/image")]
import checks  # noqa: E402
import diastole  # noqa: E402

HEART = SOURCE / "resources/example/synthetic-heart.nii.gz"
SHAPE = [35, 66, 7, 5, 0.85, -22]
GAO = np.array([0.18, 2.6, 3.34, 2.73, 0.69, 1.11, 0.31, 2.58])
PAGE = (SOURCE / "docs/python.md").read_text()


def cli(line):
    words = line.replace("SHAPE", "35,66,7,5,0.85,-22").split()
    return subprocess.run([BUILD / "diastole-cli", *(HEART if word == "HEART" else word for word in words), "--json"],
                          capture_output=True, text=True)


def assert_same(found, expected, where=""):
    if isinstance(expected, dict):
        assert list(found) == list(expected), where
        for key in expected.keys() - {"seconds"}:
            assert_same(found[key], expected[key], f"{where}.{key}")
    elif isinstance(found, (float, np.ndarray)):
        np.testing.assert_allclose(found, np.array(expected, float), 1e-10, 1e-12, err_msg=where)
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for one, other in zip(found, expected):
            assert_same(one, other, where)
    else:
        assert found == expected, where


def refusal(kind, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind as error:
        return str(error)
    raise AssertionError(f"{options} was not refused")


def test_the_command_lines_numbers(folder):
    for line, result in {
        "fit HEART --lock h=5 --wall 2": diastole.fit(HEART, lock={"h": 5}, wall=[2]),
        "simulate --shape SHAPE --material wang --steps 7": diastole.simulate(shape=SHAPE, material="wang", steps=7),
        "simulate HEART --imaged-at 9 --3d": diastole.simulate(str(HEART), imaged_at=np.float32(9), three_d=True),
        "estimate HEART --edp 12 --point 105@4 --point 118@7":
            diastole.estimate(HEART, edp=12, point=[(105, 4), "118@7"]),
        "estimate --example --cuff 120/80 --heart-rate 60":
            diastole.estimate(example=True, cuff=(120, 80), heart_rate=60),
        "beat --shape SHAPE --imaged-at 10 --change tau=1.5 --preset exercise":
            diastole.beat(shape=SHAPE, imaged_at=10, change={"tau": 1.5}, preset="exercise"),
        "predict --network NN3 --shape SHAPE --material gao":
            diastole.predict(network="NN3", shape=np.array(SHAPE), material=GAO),
    }.items():
        assert_same(result, json.loads(cli(line).stdout), line)


def test_a_result_gives_the_next_call_its_shape_and_material(folder):
    first = diastole.simulate(shape=dict(zip("phi0 e h l z rb".split(), SHAPE[::-1])), material="wang")
    assert_same(diastole.simulate(shape=SHAPE, material=first["material"]), first)
    assert_same(diastole.predict(network="NN3", shape=SHAPE, material=diastole.simulate(shape=SHAPE)["material"]),
                diastole.predict(network="NN3", shape=SHAPE, material="gao"))


def test_an_array_is_its_file(folder):
    image = nibabel.load(HEART)
    frame = np.asarray(image.dataobj)[..., 0]
    nibabel.save(nibabel.Nifti1Image(frame, image.affine), folder / "one.nii")
    expected = diastole.fit(folder / "one.nii")
    for voxels in frame.astype(float), np.ascontiguousarray(frame), frame.astype(">i2"), frame.astype("f2"):
        assert_same(diastole.fit(voxels, image.affine), expected)
    turned = nibabel.load(folder / "one.nii").as_reoriented([[1, -1], [0, 1], [2, -1]])
    both = diastole.fit([turned, (frame * np.int32(300), image.affine)])
    np.testing.assert_allclose(both["image"]["cavity_ml"], expected["image"]["cavity_ml"], 1e-6)
    np.testing.assert_allclose(both["pose"]["origin_mm"], [expected["pose"]["origin_mm"]] * 2, atol=0.5)
    assert_same(diastole.fit(image)["function"]["esv_ml"], diastole.fit(HEART)["function"]["esv_ml"])


def test_a_batch_is_its_samples_and_a_failure_is_nan(folder):
    shapes = np.array([SHAPE] * 300) * np.linspace(0.9, 1.1, 300)[:, None]
    shapes[0, 2], shapes[299, 0] = 80, np.nan
    batch = diastole.simulate(shape=shapes, mmhg=np.linspace(5, 20, 300), steps=[4, 6, 5] * 100)
    assert [i for i, reason in enumerate(batch["error"]) if reason] == [0, 299]
    assert batch["error"][0] == refusal(diastole.Error, diastole.simulate, shape=shapes[0])
    assert np.isnan(batch["volume_ml"][[0, 299]]).all() and np.isnan(batch["power"]["beta"][0])
    alone = diastole.simulate(shape=shapes[290], mmhg=np.linspace(5, 20, 300)[290], steps=5)
    np.testing.assert_array_equal(batch["volume_ml"][290], [*alone["volume_ml"], np.nan])
    assert batch["law"][:2] == [None, "holzapfel-ogden"] and batch["warnings"][0] == []


def test_a_shared_heart_follows_each_samples_options(folder):
    options = {"frame": [0, 0, 1, 1], "objective": ["volumes", "paper", "paper", "paper"], "edp": [8, 8, 8, 15]}
    batch = diastole.estimate(HEART, **options, threads=1)
    for i in 1, 3:
        alone = diastole.estimate(HEART, **{name: values[i] for name, values in options.items()})
        assert batch["chamber_stiffness"]["value"][i] == alone["chamber_stiffness"]["value"]


def test_every_sample_has_the_warning_of_its_hearts_opening(folder):
    image = nibabel.load(HEART)
    for frame in 0, 3:
        nibabel.save(image.slicer[..., frame], folder / f"p_frame0{frame}.nii")
    batch = diastole.fit(folder / "p_frame03.nii", heart_rate=[60, 70, 80], threads=1)
    assert [sum("Only this frame" in each for each in warnings) for warnings in batch["warnings"]] == [1, 1, 1]


def test_derivatives_are_finite_differences(folder):
    for imaged_at in 0, 10:
        # The default's volumes step by 0.01% where it adds a load, which a difference would magnify.
        heart = {"shape": SHAPE, "imaged_at": imaged_at, "fine": True}
        found = diastole.simulate(**heart, material=[GAO], derivatives=True)["derivatives"]
        up, down = (diastole.simulate(**heart, material=GAO * (1 + step * np.eye(8))) for step in (0.02, -0.02))
        expected = (up["volume_ml"] - down["volume_ml"]) / 0.04
        np.testing.assert_allclose(np.concatenate(list(found.values())) * GAO[:, None], expected, 0.005, 0.03)
    found = diastole.beat(shape=SHAPE, imaged_at=10, derivatives=True)["derivatives"]
    for name in "stiffness", "blood":
        edp = diastole.beat(shape=SHAPE, imaged_at=10, change={name: [0.95, 1.05]})["summary"]["edp_mmhg"]
        np.testing.assert_allclose(found[name]["edp_mmhg"], (edp[1] - edp[0]) / 0.1, 0.05)


def test_bad_input_raises_the_command_lines_sentence(folder):
    for kind, line, function, heart, options in [
        (diastole.UsageError, "simulate HEART", diastole.simulate, HEART, {}),
        (diastole.UsageError, "simulate --shape 1,2", diastole.simulate, None, {"shape": [1, 2]}),
        (diastole.UsageError, "estimate --example --edp nan", diastole.estimate, None, {"example": 1, "edp": np.nan}),
        (diastole.InputError, "fit absent.nii", diastole.fit, "absent.nii", {}),
        (diastole.InputError, "fit absent.nii", diastole.fit, ["absent.nii", "other.nii"], {}),
        (diastole.NoSolutionError, "simulate --shape SHAPE --mmhg 300 --material 0.01,0.1,0,1,0,1,0,1",
         diastole.simulate, None, {"shape": SHAPE, "mmhg": 300, "material": [0.01, 0.1, 0, 1, 0, 1, 0, 1]}),
    ]:
        assert refusal(kind, function, heart, **options) == cli(line).stderr.strip()
    refusal(TypeError, diastole.simulate, shape=SHAPE, pressure=8)
    assert "mmhg has 3" in refusal(ValueError, diastole.simulate, shape=[SHAPE] * 2, mmhg=[1, 2, 3])
    assert "each sample" in refusal(ValueError, diastole.beat, shape=SHAPE, tension=[80, 90], out=folder / "a.csv")
    assert not list(folder.iterdir())


def test_no_array_or_value_ends_the_interpreter(folder):
    ones, eye = np.ones((9, 9, 9)), np.eye(4)
    for heart in [ones, (ones[0], eye), (ones, eye[:3]), (ones * 0, eye), (ones * np.nan, eye), (ones[:0], eye),
                  (ones, eye * 0), (ones, eye * np.nan), (ones, eye + np.inf), (ones, eye * 1e30), (ones, eye * 0 + 1),
                  (ones * 1j, eye), (ones.astype(str), eye), (np.random.default_rng(1).random((9, 9, 9)), eye),
                  (ones[:1, :1, :1], eye), [], "", "a\0b", 7, {}]:
        refusal(ValueError, diastole.fit, heart)
    for value in [], [[]], {}, {"a": 1}, "", "\udcff", 1e308, -1e308, np.inf, 1j, object(), np.ones((2, 2, 2)), True:
        for name in "shape", "material", "mmhg", "steps", "angles", "imaged_at", "tension", "law", "threads":
            refusal(diastole.Error, diastole.simulate, **{"shape": SHAPE, name: value})


def test_ctrl_c_stops_a_long_call_while_other_threads_run(folder):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for function, options in [(diastole.dataset, {"space": "A3", "samples": 1000000, "out": folder / "a.csv"}),
                              (diastole.simulate, {"shape": SHAPE, "fine": True, "mmhg": np.full(100000, 30)})]:
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        refusal(KeyboardInterrupt, function, **options)
    assert not (folder / "a.csv").exists()
    assert diastole.simulate(shape=SHAPE)["volume_ml"][-1] > 0


def stiffness(edp):
    return diastole.estimate(shape=SHAPE, edp=edp, point=(120, 4))["chamber_stiffness"]["value"]


def test_threads_and_forked_processes_agree(folder):
    expected = list(map(stiffness, range(8, 12)))
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stiffness, range(8, 12))) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(stiffness, range(8, 12)).get(120) == expected


def test_the_pages_examples(folder):
    (folder / "patients.csv").write_text(f"file,edp,heart_rate\n{HEART},12,60\nabsent.nii,8,70\n")
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    first, cohort, study, network = names = [{} for _ in examples]
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        for example, namespace in zip(examples, names):
            exec(example, namespace)
    table = cohort["table"]
    assert 0 < table.stiffness_low[0] < table.stiffness_value[0] and 0.5 < table.ejection_fraction[0] < 0.7
    assert np.isnan(table.stiffness_value[1]) and "absent.nii" in table.error[1]
    assert study["solved"].all() and study["slopes"][0] > 0 > study["slopes"][1] and study["slopes"].argmax() >= 4
    assert network["error"] < 0.2 * np.std(network["y"])


def test_the_pages_c_example_and_what_the_library_exports(folder):
    (folder / "example.c").write_text(re.search(r"```c\n(.*?)```", PAGE, re.S)[1])
    library = BUILD / "src/api"
    subprocess.check_call(["cc", "-std=c99", "-Wall", "-Wpedantic", "-Werror", "example.c", f"-I{SOURCE}/src/api",
                           f"-L{library}", f"-Wl,-rpath,{library}", "-ldiastole"], cwd=folder)
    expected = diastole.beat(shape=SHAPE, imaged_at=10)["summary"]["esv_ml"]
    assert subprocess.check_output(folder / "a.out", text=True) == f"{expected:.1f} mL\n"
    exported = subprocess.check_output(["nm", "-Dj", "--defined-only", library / "libdiastole.so"], text=True)
    assert set(exported.split()) == set(re.findall(r"(diastole_\w+)\(", (SOURCE / "src/api/diastole.h").read_text()))


checks.main(globals())
