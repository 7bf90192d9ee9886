/* How long the loop from a cine and a cuff takes. */
#include "bench.h"
#include "case/results.h"
#include "patients.h"

#define REPEATS 15

static double time_command(const char *heart)
{
    g_autofree char *program = dia_bench_built("diastole-cli");
    double seconds;
    g_free(dia_bench_spawn(
        (const char *[]){program, "estimate", heart, "--cuff", "120/80", "--heart-rate", "70", NULL},
        &seconds));
    return seconds;
}

static double time_pairs(const char *folder)
{
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        g_autofree char *path =
            dia_acdc_map(folder, (int)((dia_bench_seed() + (guint64)7 * i) % DIA_ACDC_PATIENTS), "ED");
        seconds[i] = time_command(path);
    }
    return dia_bench_quantile(seconds, REPEATS, 0.5);
}

/* The slowest of the inputs, each in the median. They move down, since a failing heart has no room for a
 * larger end-systolic volume. */
static double time_moves(const DiaCase *heart)
{
    DiaInputs inputs = heart->inputs;
    DiaEvidence *evidence = &inputs.evidence;
    const struct {
        double *number, from;
    } moves[] = {{&evidence->cuff.systolic_mmhg, 120},
                 {&evidence->cuff.diastolic_mmhg, 75},
                 {&evidence->heart_rate_bpm, 60},
                 {&evidence->esv_ml, heart->function->left.esv_ml},
                 {&evidence->aortic_gradient_mmhg, 20},
                 {&evidence->e_over_e_prime, 8},
                 {&evidence->edp_mmhg, 10}};
    double slowest = 0;
    for (gsize move = 0; move < G_N_ELEMENTS(moves); move++) {
        double seconds[REPEATS];
        for (int i = 0; i < REPEATS; i++) {
            *moves[move].number = moves[move].from * (1 - 0.01 * i);
            double start = dia_bench_seconds();
            g_autoptr(DiaCase) edited = dia_case_edit(heart, &inputs);
            g_autoptr(DiaCase) moved = dia_case_run_quick(edited, DIA_STAGE_ESTIMATE, NULL, NULL);
            seconds[i] = dia_case_beat(moved) ? dia_bench_seconds() - start : INFINITY;
        }
        slowest = fmax(slowest, dia_bench_quantile(seconds, REPEATS, 0.5));
    }
    return slowest;
}

DIA_BENCH(loop_speed)
{
    g_autofree char *folder = dia_bench_shared("data/hearts/acdc");
    g_autofree char *cine = dia_bench_shared("data/recordings/echo-heart.nii.gz");
    g_autofree char *fifty = dia_bench_shared("data/hearts/cine/fifty-frames.nii.gz");
    if (!folder || !cine || !fifty)
        return;
    dia_bench_time("two frames: file to loop with intervals, as a process", time_pairs(folder), 0.25);
    dia_bench_time("50 frames of thick slices: the same", time_command(fifty), 0.25);
    dia_bench_time("36 frames of 1.25 mm voxels: the same", time_command(cine), 0);
    g_autoptr(DiaCase) pair = dia_acdc_loop(folder, (int)(dia_bench_seed() % DIA_ACDC_PATIENTS), FALSE);
    g_autoptr(DiaCase) whole = dia_bench_loop(cine, DIA_USUAL_CUFF, DIA_USUAL_BPM, FALSE);
    dia_bench_time("two frames: a move of the slowest input", pair ? time_moves(pair) : INFINITY, 0.016);
    dia_bench_time("a whole cine: a move of the slowest input", whole ? time_moves(whole) : INFINITY, 0.016);
    g_setenv("DIASTOLE_SIMD", "avx2", TRUE);
    dia_bench_time("two frames: file to loop, with AVX2 alone", time_pairs(folder), 0.1);
}
