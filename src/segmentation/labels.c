#include "segmentation/labels.h"

#include "base/error.h"
#include "base/units.h"
#include "segmentation/wall-labels.h"

#define LEAST_WRAP 0.55 /* of a cavity's surface; the left wall covers under half of a right ventricle */
#define FULL_WRAP 0.85  /* a little less than all but the valves */
#define LEAST_NAMED_WRAP 0.3
#define LEAST_RIGHT_SHARE 0.05 /* a right ventricle's volume over the left wall's */
#define MOST_ESCAPING 0.42     /* of the rays from the middle of a wall alone */

/* The share of the cavity's surface that the wall covers, papillary muscle apart; 0 if too much lies inside.
 */
static double wrap_of(const DiaSurvey *survey, const DiaCandidate *candidate)
{
    int cavity = candidate->cavity;
    double surface = survey->surface[cavity];
    for (int label = 1; label < survey->count; label++) {
        if (!dia_survey_is_inside(survey, label, cavity) || candidate->in_wall[label])
            continue;
        if (survey->ml[label] > 0.4 * survey->ml[cavity])
            return 0;
        surface -= survey->shared[cavity][label];
    }
    return dia_survey_against_wall(survey, candidate, cavity) / surface;
}

/* A name settles any doubt, but makes no cavity of what is not one. */
static double weight_as_cavity(DiaNamed named)
{
    if (named == DIA_NAMED_NOTHING)
        return 1;
    return named == DIA_NAMED_CAVITY ? 100 : 0.01;
}

/* 0 unless it could be a ventricle, and greater for the left than for the right. */
static double merit(const DiaSurvey *survey, const DiaCandidate *candidate)
{
    int cavity = candidate->cavity;
    double ml = survey->ml[cavity], muscle_ml = dia_survey_wall_ml(survey, candidate);
    if (ml == 0 || muscle_ml == 0 || candidate->in_wall[cavity] || ml < 0.01 * muscle_ml)
        return 0;
    DiaNamed named = survey->named[cavity];
    double wrap = wrap_of(survey, candidate);
    if (!(wrap >= (named == DIA_NAMED_CAVITY ? LEAST_NAMED_WRAP : LEAST_WRAP)))
        return 0;
    /* A scar is well wrapped too, but small and to one side. A wall about both ventricles is off centre. */
    DiaVec3 centre = dia_survey_centre(survey, cavity);
    double offset_mm = dia_vec3_length(dia_vec3_sub(dia_survey_wall_centre(survey, candidate), centre));
    if (offset_mm > 0.4 * dia_cube_side_mm(ml + muscle_ml) && (wrap < FULL_WRAP || ml < 0.3 * muscle_ml))
        return 0;
    /* Blood on both sides does not make a cavity of a ring of muscle, whose centre is outside it. */
    DiaSurroundings seen = dia_survey_look_around(survey, candidate, centre);
    if (seen.escaping == 1 && wrap < FULL_WRAP && ml < muscle_ml && named != DIA_NAMED_CAVITY)
        return 0;
    return weight_as_cavity(named) * pow(wrap, 4) * ml / survey->surface[cavity] * (seen.likeness + 1e-3);
}

/* From the left ventricle's middle, if this wall has one. */
static double least_escaping(const DiaSurvey *survey, const DiaCandidate *candidate)
{
    DiaRays rays = dia_rays(&survey->map, candidate->in_wall);
    DiaVec3 middle_mm = dia_rays_find_middle(&rays, dia_survey_wall_centre(survey, candidate),
                                             dia_survey_wall_ml(survey, candidate));
    return dia_rays_look_around(&rays, middle_mm).escaping;
}

static gboolean find_cavity(const DiaSurvey *survey, DiaCandidate *found)
{
    const DiaCandidate given = *found;
    double best = 0;
    for (int cavity = 1; cavity < survey->count; cavity++) {
        DiaCandidate candidate = dia_wall_labels_around(survey, &given, cavity);
        double score = merit(survey, &candidate);
        if (score > best) {
            best = score;
            *found = candidate;
        }
    }
    return best > 0;
}

/* Starts from the label that is most like a cup by itself. */
static gboolean find_wall_alone(const DiaSurvey *survey, DiaCandidate *found)
{
    if (found->wall_count)
        return least_escaping(survey, found) < MOST_ESCAPING;
    double best = 0;
    for (int label = 1; label < survey->count; label++) {
        if (survey->ml[label] == 0 || survey->named[label] == DIA_NAMED_OTHER)
            continue;
        DiaCandidate candidate = {0};
        dia_candidate_add(&candidate, label);
        DiaSurroundings seen =
            dia_survey_look_around(survey, &candidate, dia_survey_wall_centre(survey, &candidate));
        double score = (pow(1 - seen.escaping, 4) * seen.likeness + 1e-6) * cbrt(survey->ml[label]) *
                       (survey->named[label] == DIA_NAMED_WALL ? 100 : 1);
        if (score > best) {
            best = score;
            *found = candidate;
        }
    }
    dia_wall_labels_grow(survey, found);
    return best > 0 && least_escaping(survey, found) < MOST_ESCAPING;
}

static int find_right_ventricle(const DiaSurvey *survey, const DiaCandidate *heart)
{
    int found = 0;
    double best = 0;
    for (int label = 1; label < survey->count; label++) {
        if (label == heart->cavity || heart->in_wall[label] || survey->ml[label] == 0)
            continue;
        if (survey->named[label] == DIA_NAMED_RIGHT_VENTRICLE)
            return label;
        double septum = dia_survey_against_wall(survey, heart, label);
        gboolean beside = septum > 0.08 * survey->surface[label] &&
                          survey->ml[label] > LEAST_RIGHT_SHARE * dia_survey_wall_ml(survey, heart) &&
                          (!heart->cavity || survey->shared[label][heart->cavity] < 0.25 * septum);
        if (survey->named[label] == DIA_NAMED_NOTHING && beside && septum > best) {
            best = septum;
            found = label;
        }
    }
    return found;
}

static gboolean look_up(const DiaImage *image, int value, int *label, GError **error)
{
    *label = dia_image_find_label(image, value);
    if (*label || !value)
        return TRUE;
    g_autoptr(GString) values = g_string_new(NULL);
    for (int i = 1; i < image->label_count; i++)
        g_string_append_printf(values, i > 1 ? ", %d" : "%d", image->labels[i].value);
    return dia_fail(error, DIA_ERROR_INPUT, _("There is no label %d; the labels are %s."), value,
                    values->str);
}

/* A label that is expected in the wall, such as a scar, need not be in every heart. */
static gboolean read_choice(const DiaImage *image, const DiaLabelChoice *choice, DiaCandidate *given,
                            GError **error)
{
    int label = 0;
    if (!look_up(image, choice->cavity, &given->cavity, error) ||
        !look_up(image, choice->right_ventricle, &label, error))
        return FALSE;
    for (int i = 0; i < choice->wall_count; i++)
        if ((label = dia_image_find_label(image, choice->wall[i])))
            dia_candidate_add(given, label);
    if (choice->wall_count && !given->wall_count && !look_up(image, choice->wall[0], &label, error))
        return FALSE;
    if (given->in_wall[given->cavity])
        return dia_fail(error, DIA_ERROR_INPUT, _("Label %d cannot be both the blood pool and the wall."),
                        choice->cavity);
    return TRUE;
}

static gboolean check_wrapped(const DiaSurvey *survey, const DiaCandidate *heart, GError **error)
{
    double lining = dia_survey_against_wall(survey, heart, heart->cavity), wall_surface = 0;
    for (int label = 1; label < survey->count; label++)
        wall_surface += heart->in_wall[label] * survey->surface[label];
    if (lining > DIA_INSIDE_SHARE * wall_surface)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The wall that was named lies inside the blood pool, so the two are probably swapped."));
    return lining > LEAST_NAMED_WRAP * survey->surface[heart->cavity] ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("Found no ventricle: the blood pool that was named is not wrapped by a wall."));
}

int dia_labels_fullest_frame(const DiaImage *image)
{
    int fullest = 0;
    for (int frame = 1; frame < image->frames; frame++)
        if (image->counts[frame][0] < image->counts[fullest][0])
            fullest = frame;
    return fullest;
}

gboolean dia_labels_choose(const DiaImage *image, int frame, DiaLabelChoice *choice, GError **error)
{
    DiaCandidate heart = {0};
    if (!read_choice(image, choice, &heart, error))
        return FALSE;
    g_autoptr(DiaSurvey) survey = dia_survey_new(image, frame);
    if (choice->right_ventricle)
        survey->named[dia_image_find_label(image, choice->right_ventricle)] = DIA_NAMED_RIGHT_VENTRICLE;
    if (heart.cavity) {
        heart = dia_wall_labels_around(survey, &heart, heart.cavity);
        if (!check_wrapped(survey, &heart, error))
            return FALSE;
    } else if (!find_cavity(survey, &heart) && !find_wall_alone(survey, &heart)) {
        if (survey->count == 2)
            return dia_fail(error, DIA_ERROR_INPUT,
                            _("Found no ventricle: this is one solid shape without a wall, so open the "
                              "endocardium and the epicardium together, or a file of the muscle itself."));
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("Found no ventricle: no label forms a wall around a blood pool, and the left "
                          "ventricle's muscle must be segmented."));
    }
    choice->cavity = image->labels[heart.cavity].value;
    choice->wall_count = 0;
    for (int label = 1; label < survey->count; label++)
        if (heart.in_wall[label])
            choice->wall[choice->wall_count++] = image->labels[label].value;
    if (!choice->right_ventricle)
        choice->right_ventricle = image->labels[find_right_ventricle(survey, &heart)].value;
    return TRUE;
}

void dia_labels_tissues(const DiaImage *image, const DiaLabelChoice *choice, guint8 other,
                        guint8 tissues[DIA_IMAGE_CODES])
{
    memset(tissues, DIA_TISSUE_NONE, DIA_IMAGE_CODES);
    int cavity = dia_image_find_label(image, choice->cavity),
        right = dia_image_find_label(image, choice->right_ventricle);
    for (int code = 1; code < image->code_count; code++) {
        tissues[code] = right && dia_image_code_has(image, code, right) ? DIA_TISSUE_RIGHT_VENTRICLE : other;
        for (int i = 0; i < choice->wall_count; i++)
            if (dia_image_code_has(image, code, dia_image_find_label(image, choice->wall[i])))
                tissues[code] = DIA_TISSUE_WALL;
        if (dia_image_code_has(image, code, cavity))
            tissues[code] = DIA_TISSUE_CAVITY;
    }
}
