#include "segmentation/survey.h"

static void add_face(const DiaFace *face, gpointer data)
{
    DiaSurvey *survey = data;
    const guint8 sides[2] = {face->before, face->after};
    for (int i = 0; i < 2; i++) {
        if (face->axis == survey->thick_axis) {
            survey->shared_across[sides[i]][sides[1 - i]] += face->area_mm2;
            survey->surface_across[sides[i]] += face->area_mm2;
            continue;
        }
        survey->shared[sides[i]][sides[1 - i]] += face->area_mm2;
        survey->surface[sides[i]] += face->area_mm2;
        survey->moment[sides[i]] =
            dia_vec3_add_scaled(survey->moment[sides[i]], face->area_mm2, face->centre_mm);
    }
}

void dia_survey_free(DiaSurvey *survey)
{
    dia_map_clear(&survey->map);
    g_free(survey);
}

/* Where segments overlap the smallest stands, as a cavity does within all that the epicardium holds. */
static int owner(const DiaImage *image, int frame, int code)
{
    if (code < image->label_count)
        return code;
    int smallest = 0;
    for (int label = 1; label < image->label_count; label++)
        if (dia_image_code_has(image, code, label) &&
            (!smallest ||
             dia_image_label_ml(image, label, frame) < dia_image_label_ml(image, smallest, frame)))
            smallest = label;
    return smallest;
}

/* A lone voxel within another label would add to that label's surface, and so takes it. */
static void despeckle(DiaMap *map, int thick_axis)
{
    const DiaGrid *grid = &map->grid;
    int first = thick_axis == 0, second = thick_axis == 0 || thick_axis == 1 ? 2 : 1;
    gsize a = dia_grid_offset(grid, first == 0, first == 1, 0),
          b = dia_grid_offset(grid, 0, second == 1, second == 2);
    guint8 *end = map->codes + dia_grid_count(grid) - b;
    for (guint8 *code = map->codes + b; code < end; code++) {
        guint8 around = code[a];
        if (around && around != *code && around == *(code - a) && around == code[b] && around == *(code - b))
            *code = around;
    }
}

DiaSurvey *dia_survey_new(const DiaImage *image, int frame)
{
    DiaSurvey *survey = g_new0(DiaSurvey, 1);
    survey->image = image;
    survey->count = image->label_count;
    guint8 owners[DIA_IMAGE_CODES] = {0};
    for (int code = 1; code < image->code_count; code++) {
        owners[code] = owner(image, frame, code);
        survey->ml[owners[code]] += (double)image->counts[frame][code] * dia_grid_voxel_ml(&image->grid);
    }
    for (int label = 1; label < survey->count; label++)
        survey->named[label] = dia_label_named(image->labels[label].name);
    survey->map = dia_map_cut(image, frame, NULL, owners);
    survey->thick_axis = dia_thick_axis(&survey->map.grid);
    despeckle(&survey->map, survey->thick_axis);
    dia_map_visit_faces(&survey->map, add_face, survey);
    return survey;
}

double dia_survey_against_wall(const DiaSurvey *survey, const DiaCandidate *candidate, int label)
{
    double area = 0;
    for (int other = 1; other < survey->count; other++)
        area += candidate->in_wall[other] * survey->shared[label][other];
    return area;
}

double dia_survey_wall_ml(const DiaSurvey *survey, const DiaCandidate *candidate)
{
    double ml = 0;
    for (int label = 1; label < survey->count; label++)
        ml += candidate->in_wall[label] * survey->ml[label];
    return ml;
}

DiaVec3 dia_survey_wall_centre(const DiaSurvey *survey, const DiaCandidate *candidate)
{
    DiaVec3 moment = {0};
    double area = 0;
    for (int label = 1; label < survey->count; label++) {
        moment = dia_vec3_add_scaled(moment, candidate->in_wall[label], survey->moment[label]);
        area += candidate->in_wall[label] * survey->surface[label];
    }
    return dia_vec3_scale(moment, 1 / area);
}

DiaVec3 dia_survey_centre(const DiaSurvey *survey, int label)
{
    return dia_vec3_scale(survey->moment[label], 1 / survey->surface[label]);
}

gboolean dia_survey_is_inside(const DiaSurvey *survey, int label, int cavity)
{
    return survey->shared[label][cavity] > DIA_INSIDE_SHARE * survey->surface[label];
}

void dia_candidate_add(DiaCandidate *candidate, int label)
{
    candidate->wall_count += !candidate->in_wall[label];
    candidate->in_wall[label] = TRUE;
}

DiaSurroundings dia_survey_look_around(const DiaSurvey *survey, const DiaCandidate *candidate,
                                       DiaVec3 from_mm)
{
    DiaRays rays = dia_rays(&survey->map, candidate->in_wall);
    return dia_rays_look_around(&rays, from_mm);
}

double dia_survey_escaping(const DiaSurvey *survey, const DiaCandidate *candidate)
{
    return dia_survey_look_around(survey, candidate, dia_survey_wall_centre(survey, candidate)).escaping;
}
