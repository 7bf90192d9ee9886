#include "base/system.h"
#include "maps.h"
#include "patient/files.h"

/* "name: map map + grey; name: …", with each file's last name and a letter for its phase. */
static char *describe(const GPtrArray *patients)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < patients->len; i++) {
        const DiaPatientFiles *files = patients->pdata[i];
        g_string_append_printf(text, "%s%s:", i ? " " : "", files->name);
        for (guint map = 0; map < files->maps->len; map++) {
            const DiaPatientFile *file = dia_patient_file(files->maps, map);
            g_string_append_c(text, file->part          ? "?cw"[file->part]
                                    : file->number >= 0 ? 'n'
                                                        : "-DS"[file->phase]);
        }
        for (guint grey = 0; grey < files->greys->len; grey++)
            g_string_append_c(text, 'g');
    }
    return g_string_free(text, FALSE);
}

/* A name that starts with * is of a grey image. */
static const char *write_all(const char *folder, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++) {
        g_autofree char *path = g_strconcat(folder, "/", *name + (**name == '*'), NULL);
        static GBytes *images[2];
        g_autofree char *contents = NULL;
        gsize size = 0;
        if (!images[**name == '*']) {
            const char *model = **name == '*' ? dia_test_write_grey("model.nii.gz", 1)
                                              : dia_test_write_heart("model.nii.gz", 1);
            g_assert_true(g_file_get_contents(model, &contents, &size, NULL));
            images[**name == '*'] = g_bytes_new_take(g_steal_pointer(&contents), size);
        }
        const char *bytes = g_bytes_get_data(images[**name == '*'], &size);
        g_assert_true(
            g_file_set_contents_full(dia_test_write_text(path, ""), bytes, (gssize)size, 0, 0600, NULL));
    }
    return dia_test_scratch(folder);
}

DIA_TEST(files_group_as_people_name_them)
{
    static const char *const studies[][2] = {
        {"p1_ED.nii.gz p1_ES.nii.gz *p1_ED_image.nii.gz p2_ED.nii.gz p3_ES.nii.gz", "p1:DSg p2:D p3:S"},
        {"7-EDV.nii.gz 7-ESV.nii.gz a_end_diastole.nii.gz a_EndSystole.nii.gz", "7:DS a:DS"},
        {"p1.nii.gz p1_ES.nii.gz p10.nii.gz p1ES2.nii.gz", "p1:-S p10:- p1ES2:-"},
        {"labelsED/p1.nii.gz labelsES/p1.nii.gz *imagesED/p1.nii.gz labelsES/p2.nii.gz", "p1:DSg p2:S"},
        {"p1/ED.nii.gz p1/ES.nii.gz p1/visit2/ED.nii.gz", "p1:DS p1/visit2:D"},
        {"p1_t00.nii.gz p1_t09.nii.gz p2_T1.nii.gz p2_T2.nii.gz", "p1:nn p2_T1:- p2_T2:-"},
        {"p1_dia.nii.gz p1_sys.nii.gz systolic_failure/p2.nii.gz ES_3.nii.gz ES04.nii.gz",
         "ES04:- ES_3:- p1:DS systolic_failure/p2:-"},
        {"ED_3.nii.gz ES_3.nii.gz phase1/p1.nii.gz phase2/p1.nii.gz", "3:DS phase1/p1:- phase2/p1:-"},
        {"p1_endo.nii.gz p1_epi.nii.gz p2_lv.nii.gz", "p1:cw p2_lv:-"},
        {"LVED_p1.nii.gz LVES_p1.nii.gz p2_EDframe.nii.gz p2_ESframe.nii.gz p3_tp00.nii.gz p3_tp09.nii.gz "
         "p4_fr1.nii.gz p4_fr12.nii.gz sub-5_phase-ED_dseg.nii.gz sub-5_phase-ES_dseg.nii.gz",
         "p1:DS p2:DS p3:nn p4:nn sub-5:DS"},
        /* Two readers of one scan, and a mask that was written beside it. */
        {"p1_gt.nii.gz p1.nii.gz p2_ED.nii.gz p2_ES.nii.gz p2_mask.nii.gz",
         "p1.nii.gz:- p1_gt.nii.gz:- p2_ED.nii.gz:DS p2_mask.nii.gz:-"},
        /* ACDC, M&Ms, M&Ms-2, UK Biobank and nnU-Net. */
        {"*patient001/patient001_4d.nii.gz *patient001/patient001_frame01.nii.gz "
         "patient001/patient001_frame01_gt.nii.gz "
         "*patient001/patient001_frame12.nii.gz patient001/patient001_frame12_gt.nii.gz",
         "patient001:nnggg"},
        {"*A0S9V9/A0S9V9_sa.nii.gz A0S9V9/A0S9V9_sa_gt.nii.gz T2T9Z9/T2T9Z9_sa_gt.nii.gz",
         "A0S9V9:-g T2T9Z9:-"},
        {"*001/001_SA_CINE.nii.gz 001/001_SA_ED_gt.nii.gz 001/001_SA_ES_gt.nii.gz *001/001_LA_ED.nii.gz "
         "001/001_LA_ED_gt.nii.gz",
         "001:DSg"},
        {"*1000/sa.nii.gz 1000/seg_sa.nii.gz 1000/seg_sa_ED.nii.gz 1000/seg_sa_ES.nii.gz *1000/la_2ch.nii.gz "
         "1000/seg_la_2ch.nii.gz 1000/seg4_la_4ch.nii.gz 1000/seg_ao.nii.gz",
         "1000:-DSg"},
        {"*imagesTr/p1_frame01_0000.nii.gz labelsTr/p1_frame01.nii.gz labelsTr/p1_frame12.nii.gz "
         "labelsTr/la_003.nii.gz",
         "la_003:- p1:nng"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(studies); i++) {
        g_autofree char *folder = g_strdup_printf("study%zu", i);
        g_autoptr(GPtrArray) patients = dia_patients_in_folder(write_all(folder, studies[i][0]), NULL);
        g_autofree char *found = describe(patients);
        g_assert_cmpstr(found, ==, studies[i][1]);
    }
}

DIA_TEST(two_numbered_maps_are_one_patient_if_their_contents_agree)
{
    static const char *const names[] = {"p1_00",  "p1_09",   "p2_ED_01", "p2_ES_12",   "p3_f01",
                                        "p3_f12", "heart_1", "heart_9",  "p4_reader1", "p4_reader2"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_strdup_printf("study/%s.nii", names[i]);
        dia_test_write_moment(name, i % 2 ? DIA_TEST_EMPTY_MM : DIA_TEST_FULL_MM);
    }
    dia_test_write_moment("study/site1_1.nii", DIA_TEST_FULL_MM);
    dia_test_write_moment("study/site1_9.nii", DIA_TEST_FULL_MM);
    g_autoptr(GPtrArray) patients = dia_patients_in_folder(dia_test_scratch("study"), NULL);
    g_autofree char *found = describe(patients);
    g_assert_cmpstr(found, ==,
                    "heart_1:- heart_9:- p1:nn p2:nn p3:nn p4_reader1:- p4_reader2:- site1_1:- site1_9:-");
}

static char *describe_patient_of(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DiaPatientFiles) files = dia_patient_find(dia_test_scratch(name), &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, files);
    return describe(one);
}

DIA_TEST(any_file_leads_to_its_patient)
{
    write_all("a",
              "labelsED/p1.nii.gz labelsES/p1.nii.gz *imagesED/p1.nii.gz labelsED/p2.nii.gz other/p1.nii.gz");
    write_all("b", "7/seg_sa.nii.gz 7/seg_sa_ED.nii.gz 7/seg_sa_ES.nii.gz");
    write_all("c", "heart.nii.gz *t1map.nii.gz");
    static const char *const cases[][2] = {
        {"a/labelsES/p1.nii.gz", "p1:DSg"}, {"a/labelsED/p2.nii.gz", "p2:D"}, {"a/other/p1.nii.gz", "p1:-"},
        {"b/7/seg_sa.nii.gz", "7:-"},       {"b/7/seg_sa_ES.nii.gz", "7:DS"}, {"c", "heart:-g"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = describe_patient_of(cases[i][0]);
        g_assert_cmpstr(found, ==, cases[i][1]);
    }
    GError *error = NULL;
    g_assert_null(dia_patient_find(dia_test_scratch("a"), &error));
    dia_test_assert_refusal(&error, "holds 3 patients");
}

DIA_TEST(bare_numbers_are_frames_only_if_the_images_agree)
{
    for (int i = 0; i < 10; i++) {
        g_autofree char *frame = g_strdup_printf("beat/heart_%03d.nii", i);
        g_autofree char *person = g_strdup_printf("people/heart_%03d.nii", i);
        g_autofree char *copy = g_strdup_printf("copies/heart_%03d.nii", i);
        dia_test_write_moment(frame, 22.5 + 2.5 * cos(2 * G_PI * i / 10));
        dia_test_write_heart(person, i);
        dia_test_write_moment(copy, DIA_TEST_FULL_MM);
    }
    const char *folders[] = {"beat", "people", "copies"};
    for (int i = 0; i < 3; i++) {
        g_autoptr(GPtrArray) patients = dia_patients_in_folder(dia_test_scratch(folders[i]), NULL);
        g_assert_cmpuint(patients->len, ==, i ? 10 : 1);
    }
}

DIA_TEST(a_header_brings_its_data_files)
{
    const char *cases[][3] = {
        {"a.hdr", "", "a.IMG"},
        {"b.mhd", "NDims = 3\r\nElementDataFile = voxels.raw\r\n", "voxels.raw"},
        {"c.nhdr", "NRRD0004\ndata file: slice%02d.raw 1 1 1\n", "slice01.raw"},
        {"d.nhdr", "NRRD0004\ndatafile: LIST\nlisted.raw\n", "listed.raw"},
        {"e.nhdr", "NRRD0004\ndata file: LISTER.raw\n", "LISTER.raw"},
        {"f.img.gz", "", "f.hdr"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *data = dia_test_write_text(cases[i][2], "voxels");
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        dia_patient_add_sources(paths, dia_test_write_text(cases[i][0], cases[i][1]));
        g_assert_cmpuint(paths->len, ==, 2);
        g_autofree char *found = dia_system_real_path(paths->pdata[1]), *written = dia_system_real_path(data);
        g_assert_cmpstr(found, ==, written);
    }
}
