#include "recording/trace.h"
#include "support/recordings.h"
#include "support/test.h"

static gboolean read_text(const char *text, DiaTrace *trace, GError **error)
{
    const char *path = dia_test_scratch("curve.csv");
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return dia_trace_read(path, trace, error);
}

DIA_TEST(columns_are_found_as_people_name_them)
{
    const char *const files[] = {
        "pressure,volume\n0,80\n7.5,130\n15,150\n",
        "V,P\n80,0\n130,7.5\n150,15\n",
        "Time (s);LV Volume [ml];LVP [mm Hg]\n0;80;0\n0,1;130;7,5\n0,2;150;15\n",
        "Filling\n\npressure_kpa,volume_ml\n0,80\n1,130\n2,150\n",
        "p_0;v_0\n0,0;80,0\n7,5;130,0\n15,0;150,0\n",
        "kPa,mL\n0,80\n1,130\n2,150\n",
        "Catheter 1 (Pa),Conductance (L)\n0,0.08\n1000,0.13\n2000,0.15\n",
        "Catheter Pressure,Conductance Volume\n0,80\n7.5,130\n15,150\n",
        "Ao,LV,RV,Segment,Sum\n(mmHg),(mmHg),(mmHg),(mL),(mL)\n8,0,0,2,80\n9,7.5,20,3,130\n9,15,40,4,150\n",
        "AoP,LAP,LVP,Volume\nmmHg,mmHg,mmHg,mL\n80,1,0,80\n81,8,7.5,130\n82,16,15,150\n",
        "EDP,EDV\n0,80\n,\n7.5,130\n9,NA\n15,150\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        DiaTrace trace;
        g_autoptr(GError) error = NULL;
        read_text(files[i], &trace, &error);
        g_assert_no_error(error);
        g_assert_cmpint(dia_trace_taken(&trace), ==, 3);
        assert_relative(trace.pressure_mmhg[1], 7.5, 1e-3);
        assert_relative(trace.volume_ml[1], 130.0, 1e-12);
    }
}

DIA_TEST(wrong_files_say_what_is_wrong)
{
    const char *const files[][2] = {
        {"time,volume\n0,80\n1,130\n", "no pressure column"},
        {"RV Pressure (mmHg),RV Volume (mL)\n0,80\n5,130\n", "left ventricle"},
        {"pressure,volume\n1,80\n2,90\n3,\n4,\n5,\n", "stops after 2"},
        {"pressure,time\n0,80\n1,130\n", "no volume column"},
        {"pressure,volume\n0,150\n7.5,130\n15,80\n", "falls"},
        {"pressure,volume\n0,150\n15,80\n", "falls"},
        {"pressure (kPa),volume\n0,80\n7.5,130\n15,150\n", "unit"},
        {"pressure,volume\n0,80\n1000,130\n2000,150\n", "unit"},
        {"pressure (psi),volume\n0,80\n0.1,130\n", "psi"},
        {"pressure,volume (mL/m2)\n0,40\n7,70\n", "mL"},
        {"pressure,volume\n80,0\n130,7.5\n150,15\n", "swapped"},
        {"pressure,volume\n0,80\n7.5,lots\n", "lots"},
        {"pressure,volume\n0,\n,130\n", "No row"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        DiaTrace trace;
        g_autoptr(GError) error = NULL;
        g_assert_false(read_text(files[i][0], &trace, &error));
        g_assert_nonnull(strstr(error->message, "curve.csv"));
        dia_test_assert_refusal(&error, files[i][1]);
    }
}

static GArray *record_at(double step_s)
{
    g_autofree DiaBeat *beat = g_new0(DiaBeat, 1);
    g_assert_true(dia_beat_solve(&dia_test_chamber, &dia_circulation_default, beat, NULL));
    return dia_test_record(&dia_test_chamber, beat, &(DiaTestCatheter){.steady_beats = 3, .step_s = step_s});
}

static GArray *record_three_beats(void)
{
    return record_at(0.008);
}

typedef struct {
    const char *head;
    const char *row; /* T, P and V stand for the numbers, and M for the time in ms */
    double ml_per_unit;
    gboolean timed;
} Form;

static char *write_form(const Form *form, const GArray *readings)
{
    GString *text = g_string_new(form->head);
    for (guint i = 0; i < readings->len; i++) {
        const DiaReading *reading = &g_array_index(readings, DiaReading, i);
        for (const char *at = form->row; *at; at++) {
            if (strchr("TMPV", *at))
                g_string_append_printf(text, "%.4f",
                                       *at == 'T'   ? reading->time_s
                                       : *at == 'M' ? 1000 * reading->time_s
                                       : *at == 'P' ? reading->pressure_mmhg
                                                    : reading->volume_ml);
            else if (*at != '#' || i == 100)
                g_string_append(text, *at == '#' ? "\t#* balloon up, \"slowly" : (char[]){*at, 0});
        }
    }
    if (strstr(form->head, "0,008"))
        g_strdelimit(text->str, ".", ',');
    return g_string_free(text, FALSE);
}

#define LABCHART(interval, unit)                                                                             \
    "Interval=\t" interval "\r\nExcelDateTime=\t4.5e+04\t03/15/23 12:00:00\r\nTimeFormat=\tStartOfBlock\r\n" \
    "DateFormat=\t\r\nChannelTitle=\tAortic Pressure\tLV Pressure\tLV Volume\r\nRange=\t2 V\t2 V\t2 V\r\n"   \
    "UnitName=\tmmHg\tmmHg\t" unit "\r\nTopValue=\t*\t200\t200\r\nBottomValue=\t*\t0\t0\r\n"

DIA_TEST(every_export_gives_the_same_beats)
{
    const Form forms[] = {
        {"Time (s),Pressure,Volume\n", "T,P,V\n", 1, TRUE},
        {"Pressure,Volume\n", "P,V\n", 1, FALSE},
        {"time,LVP,LVV\n", "M,P,V\n", 1, TRUE},
        {"Clock time,LVP,LVV\n", "2024-01-02 12:03:T,P,V\n", 1, TRUE},
        {"Time (s),Channel 1 (mmHg),Channel 2 (mmHg),Channel 3 (mL)\n", "T,90,P,V\n", 1, TRUE},
        {"t [ms];LVP;LVV (\xc2\xb5L)\n", "M;P;V\n", 0.001, TRUE},
        {"Filter: 25 Hz low pass,,,,\r\nbeat#,Time,Pressure,Temperature,Total Volume\r\n,,mmHg,\xb0"
         "C,ml\r\n",
         "0,T,P,37,V\r\n", 1, TRUE},
        {"Time,Pressure,Volume,Note\ns,mmHg,mL,what was done\n", "T,P,V,\n", 1, TRUE},
        {"\"Interval=\",\"0.008 s\"\n\"ChannelTitle=\",\"LVP\",\"LVV\"\n  \n", "\"T\",\"P\",\"V\"\n", 1,
         TRUE},
        {LABCHART("0.008 s", "mL"), "T\t90\tP\tV#\r\n", 1, TRUE},
        {LABCHART("0.008 s", "mL"), "90\tP\tV#\r\n", 1, TRUE},
        {LABCHART("8 ms", "\xb5L"), "12:00:01\t03/15/23\t90\tP\tV\r\n", 0.001, TRUE},
        {LABCHART("8000 \xb5s", "mL"), "90\tP\tV\r\n", 1, TRUE},
        {LABCHART("8000 \xc2\xb5s", "mL"), "90\tP\tV\r\n", 1, TRUE},
        {"ChannelTitle=\tLVP\tLVV\tChannel #3\n", "P\tV\t0\n", 1, FALSE},
        {LABCHART("0,008 s", "mL"), "T\t90\tP\tV\r\n", 1, TRUE},
    };
    g_autoptr(GArray) readings = record_three_beats();
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(dia_trace_from_readings((DiaReading *)readings->data, readings->len, trace, NULL));
    DiaRest expected = dia_trace_rest(trace);
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *text = write_form(&forms[i], readings);
        g_autoptr(GError) error = NULL;
        read_text(text, trace, &error);
        g_assert_no_error(error);
        DiaRest rest = dia_trace_rest(trace);
        g_assert_cmpint(trace->cycle_count, ==, 3);
        g_assert_cmpint(trace->timed, ==, forms[i].timed);
        assert_relative(rest.edp_mmhg, expected.edp_mmhg, 1e-4);
        assert_relative(rest.edv_ml, expected.edv_ml * forms[i].ml_per_unit, 1e-4);
        if (forms[i].timed)
            assert_relative(rest.period_s, 60 / dia_circulation_default.heart_rate, 0.01);
    }
}

DIA_TEST(times_with_too_few_digits_are_spread)
{
    g_autoptr(GArray) readings = record_three_beats();
    for (DiaReading *at = (DiaReading *)readings->data, *end = at + readings->len; at < end; at++)
        at->time_s = floor(at->time_s * 10) / 10;
    g_autofree char *text = write_form(&(Form){"Time,LVP,LVV\n", "T,P,V\n"}, readings);
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(read_text(text, trace, NULL));
    assert_relative(dia_trace_rest(trace).period_s, 60 / dia_circulation_default.heart_rate, 0.01);
}

DIA_TEST(volumes_may_have_times_of_their_own)
{
    g_autoptr(GArray) readings = record_three_beats();
    const DiaReading *at = (DiaReading *)readings->data;
    g_autoptr(GString) text = g_string_new("Time (s),Pressure,Time (ms),Volume\n");
    for (guint i = 0, frame = 0; i < readings->len; i++, frame += 4) {
        g_string_append_printf(text, "%g,%g,", at[i].time_s, at[i].pressure_mmhg);
        if (frame < readings->len)
            g_string_append_printf(text, "%g,%g", 1000 * at[frame].time_s, at[frame].volume_ml);
        g_string_append_c(text, '\n');
    }
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(read_text(text->str, trace, NULL));
    g_assert_cmpint(trace->cycle_count, ==, 3);
    for (int i = 0; i < trace->count; i++)
        g_assert_cmpfloat_with_epsilon(trace->volume_ml[i], at[trace->row[i] - 1].volume_ml, 3);
}

DIA_TEST(an_artefact_costs_only_its_own_beat)
{
    g_autoptr(GArray) readings = record_three_beats();
    DiaReading *at = (DiaReading *)readings->data;
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(dia_trace_from_readings(at, readings->len, trace, NULL));
    double edp_mmhg = trace->pressure_mmhg[trace->cycles[2].last];
    at[60].time_s = NAN;
    at[readings->len / 2].pressure_mmhg = 400;
    at[readings->len / 2 + 1].pressure_mmhg = -60;
    at[readings->len / 2 + 2].volume_ml = 0;
    g_assert_true(dia_trace_from_readings(at, readings->len, trace, NULL));
    g_assert_true(trace->timed);
    g_assert_cmpint(trace->cycle_count, ==, 2);
    g_assert_cmpfloat(trace->pressure_mmhg[trace->cycles[1].last], ==, edp_mmhg);
}

DIA_TEST(a_sample_without_its_time_is_kept)
{
    g_autoptr(GArray) readings = record_three_beats();
    DiaReading *at = (DiaReading *)readings->data;
    g_autofree DiaTrace *whole = g_new(DiaTrace, 1), *mended = g_new(DiaTrace, 1);
    g_assert_true(dia_trace_from_readings(at, readings->len, whole, NULL));
    int sample = whole->cycles[1].first;
    at[whole->row[sample] - 1].time_s = NAN;
    g_assert_true(dia_trace_from_readings(at, readings->len, mended, NULL));
    g_assert_cmpint(mended->count, ==, whole->count);
    assert_relative(mended->time_s[sample], whole->time_s[sample], 1e-9);
}

DIA_TEST(a_sample_that_stands_twice_does_not_end_diastole)
{
    g_autoptr(GArray) readings = record_three_beats();
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(dia_trace_from_readings((DiaReading *)readings->data, readings->len, trace, NULL));
    double edp_mmhg = dia_trace_rest(trace).edp_mmhg;
    for (int cycle = trace->cycle_count - 1; cycle >= 0; cycle--) {
        int contracting = trace->row[trace->cycles[cycle].last] + 1;
        DiaReading twice = g_array_index(readings, DiaReading, contracting);
        g_array_insert_val(readings, contracting, twice);
    }
    g_assert_true(dia_trace_from_readings((DiaReading *)readings->data, readings->len, trace, NULL));
    assert_relative(dia_trace_rest(trace).edp_mmhg, edp_mmhg, 1e-6);
}

DIA_TEST(a_few_samples_of_filling_are_a_diastole_if_they_begin_with_relaxation)
{
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(read_text(
        "P,V\n17,70\n8,76\n5,88\n4.8,101\n5.6,112\n6.5,119\n7,122\n7.4,124\n9,131\n12,139\n", trace, NULL));
    g_assert_cmpint(trace->kind, ==, DIA_TRACE_DIASTOLES);
}

DIA_TEST(blocks_of_labchart_are_not_joined)
{
    g_autoptr(GArray) readings = record_three_beats();
    const char *const heads[] = {LABCHART("0.008 s", "mL"),
                                 "Interval=\t0.008 s\nChannelTitle=\tAoP\tLVP\tLVV\n"};
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(heads); i++) {
        g_autofree char *block = write_form(&(Form){heads[i], "T\t90\tP\tV\r\n"}, readings);
        g_autofree char *text = g_strconcat(block, block, NULL);
        g_assert_true(read_text(text, trace, NULL));
        g_assert_cmpint(trace->cycle_count, ==, 6);
        g_assert_true(trace->cycles[2].joined && !trace->cycles[3].joined);
    }
}

DIA_TEST(each_block_of_labchart_has_its_own_rate)
{
    g_autoptr(GArray) slow = record_at(0.016), fast = record_at(0.008);
    g_autofree char *first = write_form(&(Form){LABCHART("0.016 s", "mL"), "T\t90\tP\tV\r\n"}, slow);
    g_autofree char *second = write_form(&(Form){LABCHART("0.008 s", "mL"), "T\t90\tP\tV\r\n"}, fast);
    g_autofree char *text = g_strconcat(first, second, second, NULL);
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(read_text(text, trace, NULL));
    assert_relative(dia_trace_rest(trace).period_s, 60 / dia_circulation_default.heart_rate, 0.01);
}

DIA_TEST(beats_may_stand_side_by_side)
{
    const char *const heads[] = {
        "p_0,v_0,t_0,p_1,v_1,t_1\n", "Pressure,Volume,Time,Pressure,Volume,Time\n",
        "Beat 1 LVP (mmHg),Beat 1 volume (mL),Time 1,Beat 2 LVP (mmHg),Beat 2 volume (mL),Time 2\n"};
    g_autoptr(GArray) readings = record_three_beats();
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(heads); i++) {
        g_autofree char *text = write_form(&(Form){heads[i], "P,V,T,P,V,T\n"}, readings);
        g_assert_true(read_text(text, trace, NULL));
        g_assert_cmpint(dia_trace_cycles_taken(trace), ==, 6);
    }
}

DIA_TEST(a_pressure_needs_no_volumes_but_must_be_the_ventricle_s)
{
    g_autoptr(GArray) readings = record_three_beats();
    g_autofree char *text = write_form(&(Form){"Time,LVP,V1,Volume\n", "T,P,0,\n"}, readings);
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    g_assert_true(read_text(text, trace, NULL));
    g_assert_false(dia_trace_has_volumes(trace));
    g_assert_cmpint(trace->cycle_count, ==, 3);

    for (guint i = 0; i < readings->len; i++)
        g_array_index(readings, DiaReading, i).pressure_mmhg = 100 + 20 * sin(0.06 * i);
    g_autofree char *artery = write_form(&(Form){"Time,Pressure\n", "T,P\n"}, readings);
    g_autoptr(GError) error = NULL;
    g_assert_false(read_text(artery, trace, &error));
    dia_test_assert_refusal(&error, "artery");
}

DIA_TEST(measured_recordings_open_as_they_are)
{
    const struct {
        const char *path;
        DiaTraceKind kind;
        int beats;
        double edv_ml;
    } files[] = {
        {"recordings/occlusion.csv", DIA_TRACE_BEATS, 30, 242},
        {"recordings/diastoles-a.csv", DIA_TRACE_DIASTOLES, 7, 116},
        {"recordings/diastoles-b.csv", DIA_TRACE_DIASTOLES, 1, 118},
        {"recordings/echo-loop.csv", DIA_TRACE_BEATS, 1, 116},
        {"recordings/mouse.csv", DIA_TRACE_BEATS, 8, 0.0335},
        {"faults/plain-loop/loop.csv", DIA_TRACE_BEATS, 2, 137.4},
        {"faults/labchart-ordinary/loop.txt", DIA_TRACE_BEATS, 2, 137.4},
        {"faults/labchart-with-comment/loop.txt", DIA_TRACE_BEATS, 2, 137.4},
        {"faults/labchart-without-time/loop.txt", DIA_TRACE_BEATS, 2, 137.4},
    };
    g_autofree DiaTrace *trace = g_new(DiaTrace, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = dia_test_data(files[i].path);
        if (!path)
            return;
        g_assert_true(dia_trace_read(path, trace, NULL));
        g_assert_cmpint(trace->kind, ==, files[i].kind);
        g_assert_cmpint(dia_trace_cycles_taken(trace), ==, files[i].beats);
        assert_relative(dia_trace_rest(trace).edv_ml, files[i].edv_ml, 0.03);
    }
}
