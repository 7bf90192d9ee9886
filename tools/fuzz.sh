#!/usr/bin/env bash
# ./dev fuzz [SECONDS [SUFFIX…]]: runs each reader in turn under libFuzzer with AddressSanitizer and
# UndefinedBehaviorSanitizer, for ten minutes unless told otherwise. The time is the processor's, so a busy machine
# fuzzes no less. There is a reader for each suffix among the seeds, which are synthetic. Findings stay in build-fuzz/.
# The system's libraries are not instrumented.
# Needs: clang libclang-rt-dev python3-meshio python3-nibabel python3-pydicom python3-pil
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
readers=("${@:2}")
out=build-fuzz

# Lower limits on the size of an image keep each run short. The code that enforces them is the same.
flags='-w -fsanitize=fuzzer-no-link -fsanitize=float-cast-overflow -fno-sanitize-recover=all'
flags+=' -DDIA_IMAGE_MAX_VOXELS=1000000 -DMAX_VOXELS_ACROSS=32'
[[ -f $out/build.ninja ]] || CC=clang CXX=clang++ meson setup $out -Dbuildtype=debug -Doptimization=1 \
    -Db_sanitize=address,undefined -Db_lundef=false -Dc_args="$flags" -Dcpp_args="$flags" >/dev/null
ninja -C $out --quiet tests/fuzz-reader

mkdir -p $out/seeds
/usr/bin/python3 -B tests/image/writers.py $out/seeds 2>/dev/null
printf 'NRRD0005\ntype: uchar\ndimension: 3\nsizes: 8 8 3\nencoding: raw\ndata file: %%d.raw 0 2 1\n' >$out/seeds/run.nrrd
printf 'NDims = 3\nDimSize = 8 8 2\nElementType = MET_UCHAR\nElementDataFile = LIST\n0.raw\n1.raw\n' >$out/seeds/list.mha
printf '# a\nPressure (kPa);volume\n;mL\n−1,5;"1.200,25 mL"\n---\n2e1;NA\nTotal;3\n' >$out/seeds/trace.csv
printf 'file;LVEDP (kPa);E/e′ septal;cuff;points;sex;height (in);es\na.nii;1,5;9;120/80;90@4 100@6;F;66;7\n' >$out/seeds/cohort.list
beats() { awk -v format="$1" 'BEGIN { for (i = 0; i < 100; i++) { t = i * 0.24; printf format, i * 0.03, 8 + 2 * cos(t) + (sin(t) > 0) * 110 * sin(t), 90 + 35 * cos(t) } }'; }
{ printf 'Interval=\t0.03 s\nChannelTitle=\tLVP\tLV Volume\nUnitName=\tmmHg\tmL\n' && beats '%.2f\t%.1f\t%.1f\n'; } >$out/seeds/labchart.recording
{ printf 'Filter: 25 Hz,,\nTime,Pressure,Total Volume\n,mmHg,\265l\n' && beats '%.2f,%.1f,%.1f\n'; } >$out/seeds/catheter.recording

cp resources/networks/nn3.json $out/seeds/forward.model
cp resources/networks/nn9.json $out/seeds/inverse.model
save() { build/diastole-cli export "${@:2}" --out "$out/seeds/$1.diastole" &>/dev/null; }
save shape --shape 33,62,9,7,0.9,-30
# The whole example is past the lower limit, so these have two of its frames.
/usr/bin/python3 -c 'import nibabel, sys; nibabel.load(sys.argv[1]).slicer[..., ::10].to_filename(sys.argv[2])' \
    resources/example/synthetic-heart.nii.gz $out/heart.nii
save measured $out/heart.nii --edp 12 --point 105@4
save patient-specific $out/heart.nii --edp 0 --3d --material wang
for saved in $out/seeds/*.diastole; do
    /usr/bin/python3 -m zipfile -e "$saved" $out/unpacked && mv $out/unpacked/case.json "${saved%.*}.case"
done

((${#readers[@]})) || mapfile -t readers < <(find $out/seeds -maxdepth 1 -type f | sed 's/\.gz$//; s/.*\.//' | sort -u)
status=0
for reader in "${readers[@]}"; do
    mkdir -p "$out/corpus-$reader"
    cp $out/seeds/*."$reader"* "$out/corpus-$reader"
    mkdir -p "$out/reader.$reader.input"
    [[ ! $reader =~ ^(cvi42wsx|rtstruct)$ ]] || cp -r $out/seeds/pictures "$out/reader.$reader.input"
    ln -f $out/tests/fuzz-reader "$out/reader.$reader"
    log=$out/$reader.log
    [[ $reader =~ ^(diastole|case|model)$ ]] && longest=65536 || longest=8192
    verdict="FAILED, see $log"
    {
        G_SLICE=always-malloc ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64:quarantine_size_mb=32 \
            nice -n 19 prlimit --core=0 --cpu="$seconds": "$out/reader.$reader" "$out/corpus-$reader" -max_len=$longest \
            -timeout=1200 -malloc_limit_mb=4200 -artifact_prefix="$out/$reader-"
    } >"$log" 2>&1 || if [[ $(kill -l $?) == XCPU ]]; then verdict=clean; else status=1; fi
    echo "$reader: $verdict; at least $(grep -o '^#[0-9]\+' "$log" | tail -n 1 | tr -d '#') runs"
done
exit $status
