#include "io/table.h"
#include "support/test.h"

#include <string.h>

static DiaTable *parse(const char *text, GError **error)
{
    return dia_table_parse(text, strlen(text), "t.csv", DIA_NAMES("pressure", "volume"), error);
}

static double number(const DiaTable *table, gsize row, const char *name)
{
    g_autoptr(GError) error = NULL;
    double value = 0;
    int column = dia_table_require(table, DIA_NAMES(name), &error);
    g_assert_no_error(error);
    dia_table_number(table, row, column, &value, &error);
    g_assert_no_error(error);
    return value;
}

DIA_TEST(every_spelling_gives_the_same_numbers)
{
    const char *const spellings[] = {
        "pressure,volume\n-1.5,80\n12,1200.25\n",
        "\xef\xbb\xbfPRESSURE,Volume\r\n-1.5,80\r\n12,1200.25",
        "pressure,volume\r-1.5,80\r12,1200.25\r",
        "sep=;\nPressure (mmHg);Volume [mL]\n-1,5;80\n12;1.200,25\n",
        "volume_ml\tpressure_mmhg\n80\t−1.5\n1,200.25\t12\n",
        "Pressure, volume and more\n\nPatient,7\npressure,volume,\n\n-1.5,80,\n , \n12,1200.25,\nTotal,3\n",
        "# made by hand, \"unclosed\npressure|volume\n---|---\n-1.5|80\n# 3|4\n12|1 200.25\n",
        "pressure,volume\nmmHg,mL\n\"-1,5\",80\npressure,volume\n12,\"1200,25\"\n",
        "pressure , volume\n-1.5 mmHg, 80 mL\n12 mmHg, 1200.25 mL\n",
        "# pressure volume\n-1.5e0   80\n12  1200.25\n",
        "# pressure,volume\n-1.5,80\n12,1200.25\n",
        "# pressure, volume, made by hand\npressure,volume\n-1.5,80\n12,1200.25\n",
        "Filter: 25 Hz,,\nheat,pressure,volume\n\260C,mmHg,ml\n37,-1.5,80\n37,12,1200.25\n",
        ",pressure,volume\n0,-1.5,80\n1,12,1200.25\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(DiaTable) table = parse(spellings[i], &error);
        g_assert_no_error(error);
        g_assert_cmpuint(dia_table_rows(table), ==, 2);
        g_assert_cmpfloat(number(table, 0, "pressure"), ==, -1.5);
        g_assert_cmpfloat(number(table, 0, "volume"), ==, 80);
        g_assert_cmpfloat(number(table, 1, "pressure"), ==, 12);
        g_assert_cmpfloat(number(table, 1, "volume"), ==, 1200.25);
    }
}

DIA_TEST(units_come_from_headers_rows_or_cells)
{
    const char *const spellings[] = {"volume,Pressure (kPa)\n1,2\n",   "volume,pressure_kpa\n1,2\n",
                                     "volume,Pressure in kPa\n1,2\n",  "volume,pressure/kPa\n1,2\n",
                                     "volume,pressure\nmL,kPa\n1,2\n", "volume,pressure\n1,2 kPa\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(DiaTable) table = parse(spellings[i], NULL);
        g_assert_cmpstr(dia_table_unit(table, dia_table_find(table, DIA_NAMES("pressure"))), ==, "kpa");
    }
}

DIA_TEST(doubtful_numbers_are_refused_by_line_and_value)
{
    const char *const cases[][2] = {
        {"pressure,volume\n\n1,high\n", "line 3, “high”"},
        {"pressure;volume\n1;1,234\n", "decimals or thousands"},
        {"pressure,volume\n1,12-15\n", "“12-15”"},
        {"pressure,volume\n1,0x10\n", "“0x10”"},
        {"pressure,volume (mL)\n1,2 L\n", "“2 L”"},
        {"pressure;volume\n1;1.5\n1;2,5\n", "“2,5”"},
        {"pressure,volume\n1,inf\n", "“inf”"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        g_autoptr(DiaTable) table = parse(cases[i][0], NULL);
        double value;
        g_assert_false(dia_table_number(table, dia_table_rows(table) - 1, 1, &value, &error));
        dia_test_assert_refusal(&error, cases[i][1]);
    }
}

DIA_TEST(a_very_long_cell_is_no_name_and_no_number)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (int i = 0; i < 200000; i++)
        g_string_append(words, "− ");
    g_autofree char *text = g_strdup_printf("pressure,volume,%s\n1,%s\n", words->str, words->str);
    g_autoptr(DiaTable) table = parse(text, NULL);
    g_assert_cmpfloat(number(table, 0, "pressure"), ==, 1);
    g_assert_true(isnan(dia_table_value(table, 0, "volume")));
}

DIA_TEST(initials_are_no_total)
{
    g_autoptr(DiaTable) table = parse("name,file,pressure\nAB,a.nii,8\nSD,b.nii,12\nMean,,10.0\n", NULL);
    g_assert_cmpuint(dia_table_rows(table), ==, 2);
}

DIA_TEST(a_numbered_patient_is_no_comment)
{
    g_autoptr(DiaTable) table =
        parse("id,file,pressure\n# 7,a.nii,8\n#8,b.nii,\n# withdrawn,c.nii,9\n# 2 were left out\n", NULL);
    g_assert_cmpuint(dia_table_rows(table), ==, 2);
    g_assert_cmpstr(dia_table_text(table, 0, 0), ==, "# 7");
    g_assert_cmpuint(dia_table_struck_rows(table), ==, 1);
}

DIA_TEST(damaged_tables_are_refused)
{
    const char *const cases[][2] = {
        {"pressure,volume\n1,5,80,2\n", "Line 2 has 4 cells"},
        {"pressure,volume\n1,\"80\n2,90\n", "line 2 is never closed"},
        {"\n \n# nothing\n", "no table"},
    };
    GError *error = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_null(parse(cases[i][0], &error));
        dia_test_assert_refusal(&error, cases[i][1]);
    }
    g_assert_null(dia_table_parse("\xff\xfep\0,\0v\0", 8, "t.csv", NULL, &error));
    dia_test_assert_refusal(&error, "CSV UTF-8");
    g_autoptr(DiaTable) table = parse("pressure (mmHg),pressure (kPa)\n1,2\n", NULL);
    g_assert_cmpint(dia_table_require(table, DIA_NAMES("pressure"), &error), ==, -1);
    dia_test_assert_refusal(&error, "Two columns");
    g_assert_cmpint(dia_table_require(table, DIA_NAMES("volume"), &error), ==, -1);
    dia_test_assert_refusal(&error, "no column called “volume”");
}

DIA_TEST(text_survives_and_is_never_a_formula)
{
    const char *const texts[] = {"=1+1", "@x", "-5", "#7", "a,\"b\"\nc", "Müller; 心", ""};
    g_autoptr(GString) csv = g_string_new(NULL);
    dia_csv_add_comment(csv, "two\nlines");
    dia_csv_add_text(csv, "pressure");
    dia_csv_add_text(csv, "volume");
    dia_csv_end_row(csv);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        dia_csv_add_text(csv, texts[i]);
        dia_csv_add_number(csv, i ? 1.0 / i : NAN, 17);
        dia_csv_end_row(csv);
    }
    g_assert_nonnull(strstr(csv->str, "\n'=1+1,\n'@x,1\n-5,"));

    g_autoptr(DiaTable) table = parse(csv->str, NULL);
    g_assert_cmpstrv(dia_table_comments(table), DIA_NAMES("two lines"));
    g_assert_cmpuint(dia_table_rows(table), ==, G_N_ELEMENTS(texts));
    g_assert_true(isnan(number(table, 0, "volume")));
    g_assert_cmpfloat(number(table, 3, "volume"), ==, 1.0 / 3);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_assert_cmpstr(dia_table_text(table, i, 0), ==, texts[i]);
    g_assert_cmpuint(dia_table_line(table, 5), ==, 9);
}

/* Two title lines start with digits, and an empty line follows each row. */
static DiaTable *read_at_most_500(int rows, const char *end, const char *tail, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "2024-05-01%s12 hearts%spressure,volume%s", end, end, end);
    for (int i = 0; i < rows; i++)
        g_string_append_printf(text, "%d,80%s%s", i, end, end);
    const char *path = dia_test_scratch("long.csv");
    g_assert_true(g_file_set_contents(path, g_string_append(text, tail)->str, -1, NULL));
    return dia_table_read_at_most(path, DIA_NAMES("pressure", "volume"), 500, error);
}

DIA_TEST(the_limit_counts_rows_of_data_and_is_found_before_parsing)
{
    for (const char *const *end = DIA_NAMES("\n", "\r\n", "\r"); *end; end++) {
        GError *error = NULL;
        g_autoptr(DiaTable) table = read_at_most_500(500, *end, "", &error);
        g_assert_no_error(error);
        g_assert_cmpuint(dia_table_rows(table), ==, 500);
        g_assert_null(read_at_most_500(501, *end, "", &error));
        dia_test_assert_refusal(&error, "limit of 500 rows");
        g_assert_null(read_at_most_500(1000, *end, "\"never closed", &error));
        dia_test_assert_refusal(&error, "limit of 500 rows");
    }
}
