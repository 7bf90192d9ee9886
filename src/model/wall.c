#include "model/wall.h"

#include "base/units.h"

#include <string.h>

#define BESIDE_APEX 1e-6

DiaDivision dia_division(int order, int elements, double grading)
{
    DiaDivision division = {order, elements, {0}};
    for (int i = 1; i <= elements; i++)
        division.breaks[i] = pow((double)i / elements, grading);
    return division;
}

int dia_division_nodes(const DiaDivision *division)
{
    return division->order * division->elements + 1;
}

static double node_position(const DiaDivision *division, int node)
{
    int element = MIN(node / division->order, division->elements - 1);
    double local = dia_lobatto_nodes(division->order)[node - element * division->order];
    return (1 - local) * division->breaks[element] + local * division->breaks[element + 1];
}

int dia_division_locate(const DiaDivision *division, double x, double *local)
{
    int element = 0;
    while (element + 1 < division->elements && x > division->breaks[element + 1])
        element++;
    *local = (x - division->breaks[element]) / (division->breaks[element + 1] - division->breaks[element]);
    return element;
}

static int mode_size(const DiaWallLayout *layout)
{
    return 3 * dia_division_nodes(&layout->meridian) * dia_division_nodes(&layout->depth);
}

gsize dia_wall_layout_size(const DiaWallLayout *layout)
{
    return (gsize)(2 * layout->harmonics + 1) * mode_size(layout);
}

DiaWall *dia_wall_new(const DiaWallLayout *layout)
{
    DiaWall *wall = g_atomic_rc_box_alloc0(sizeof(DiaWall) + dia_wall_layout_size(layout) * sizeof(double));
    wall->layout = *layout;
    return wall;
}

DiaWall *dia_wall_from_points(const DiaWallLayout *layout, const double *points)
{
    DiaWall *wall = dia_wall_new(layout);
    memcpy(wall->points, points, dia_wall_layout_size(layout) * sizeof *points);
    return wall;
}

DiaWall *dia_wall_ref(const DiaWall *wall)
{
    return g_atomic_rc_box_acquire((DiaWall *)wall);
}

void dia_wall_unref(DiaWall *wall)
{
    g_atomic_rc_box_release(wall);
}

DiaWall *dia_wall_from_function(const DiaWallLayout *layout, DiaWallFunc position, gconstpointer data)
{
    DiaWall *wall = dia_wall_new(layout);
    int modes = 2 * layout->harmonics + 1, angles = layout->harmonics ? 2 * modes : 1,
        stride = mode_size(layout);
    for (int a = 0; a < angles; a++) {
        double angle = 2 * G_PI * a / angles, c = cos(angle), s = sin(angle);
        double fourier[DIA_MAX_MODES], unused[DIA_MAX_MODES], *point = wall->points;
        dia_fourier(layout->harmonics, angle, fourier, unused);
        for (int i = 0; i < dia_division_nodes(&layout->meridian); i++) {
            for (int j = 0; j < dia_division_nodes(&layout->depth); j++, point += 3) {
                DiaWallCoord at = {node_position(&layout->meridian, i), node_position(&layout->depth, j),
                                   angle};
                DiaVec3 p = position(at, data), turned = dia_vec3(c * p.x + s * p.y, c * p.y - s * p.x, p.z);
                for (int mode = 0; mode < modes; mode++)
                    for (int k = 0; k < 3; k++)
                        point[mode * stride + k] +=
                            (mode ? 2.0 : 1.0) / angles * fourier[mode] * turned.at[k];
            }
        }
    }
    return wall;
}

static DiaVec3 shape_position(DiaWallCoord at, gconstpointer data)
{
    const DiaShape *shape = data;
    double radius = shape->rb - (1 - at.depth) * shape->l, length = shape->z - (1 - at.depth) * shape->h;
    double from_apex = at.meridian * acos(-dia_shape_base_z_mm(shape) / length);
    double rho = radius * (shape->e * sin(from_apex) + (1 - shape->e) * (1 - cos(from_apex)));
    return dia_vec3(rho, 0, -length * cos(from_apex));
}

DiaWall *dia_wall_from_shape(const DiaShape *shape)
{
    DiaWallLayout layout = {dia_division(6, 3, 1), dia_division(4, 1, 1), 0};
    return dia_wall_from_function(&layout, shape_position, shape);
}

/* The nodes that bear on one coordinate, with their weights in the value and in the slope. */
typedef struct {
    int first;
    double values[DIA_MAX_ORDER + 1], slopes[DIA_MAX_ORDER + 1];
} Stencil;

static Stencil stencil_at(const DiaDivision *division, double x)
{
    double local = 0;
    int element = dia_division_locate(division, x, &local);
    Stencil stencil = {.first = element * division->order};
    dia_lagrange(division->order, local, stencil.values, stencil.slopes);
    for (int i = 0; i <= division->order; i++)
        stencil.slopes[i] /= division->breaks[element + 1] - division->breaks[element];
    return stencil;
}

/* One mode's value and slopes; d_angle stays zero. */
static DiaWallPoint sample_mode(const DiaWall *wall, int mode, const Stencil *along, const Stencil *across)
{
    const DiaWallLayout *layout = &wall->layout;
    int row = 3 * dia_division_nodes(&layout->depth);
    const double *corner = wall->points + mode * mode_size(layout) + along->first * row + 3 * across->first;
    DiaWallPoint sum = {0};
    for (int i = 0; i <= layout->meridian.order; i++) {
        DiaVec3 value = {0}, slope = {0};
        for (int j = 0; j <= layout->depth.order; j++) {
            const double *node = corner + i * row + 3 * j;
            DiaVec3 point = dia_vec3(node[0], node[1], node[2]);
            value = dia_vec3_add_scaled(value, across->values[j], point);
            slope = dia_vec3_add_scaled(slope, across->slopes[j], point);
        }
        sum.position = dia_vec3_add_scaled(sum.position, along->values[i], value);
        sum.d_meridian = dia_vec3_add_scaled(sum.d_meridian, along->slopes[i], value);
        sum.d_depth = dia_vec3_add_scaled(sum.d_depth, along->values[i], slope);
    }
    return sum;
}

void dia_wall_resample(const DiaWall *wall, const DiaWallLayout *layout, double *points)
{
    int modes = 2 * MIN(layout->harmonics, wall->layout.harmonics) + 1, stride = mode_size(layout);
    int depths = dia_division_nodes(&layout->depth);
    memset(points, 0, dia_wall_layout_size(layout) * sizeof *points);
    int order = wall->layout.meridian.order, row = 3 * dia_division_nodes(&wall->layout.depth);
    g_autofree Stencil *across = g_new(Stencil, depths);
    g_autofree double *line = g_new(double, row);
    for (int j = 0; j < depths; j++)
        across[j] = stencil_at(&wall->layout.depth, node_position(&layout->depth, j));
    for (int i = 0; i < dia_division_nodes(&layout->meridian); i++) {
        Stencil along = stencil_at(&wall->layout.meridian, node_position(&layout->meridian, i));
        for (int mode = 0; mode < modes; mode++) {
            const double *first = wall->points + mode * mode_size(&wall->layout) + along.first * row;
            memset(line, 0, row * sizeof *line);
            for (int node = 0; node <= order; node++)
                for (int k = 0; k < row; k++)
                    line[k] += along.values[node] * first[node * row + k];
            for (int j = 0; j < depths; j++) {
                DiaVec3 point = {0};
                for (int node = 0; node <= wall->layout.depth.order; node++) {
                    const double *at = line + 3 * (across[j].first + node);
                    point = dia_vec3_add_scaled(point, across[j].values[node], dia_vec3(at[0], at[1], at[2]));
                }
                memcpy(points + mode * stride + 3 * (i * depths + j), point.at, sizeof point.at);
            }
        }
    }
}

DiaWall *dia_wall_resampled(const DiaWall *wall, const DiaWallLayout *layout)
{
    DiaWall *resampled = dia_wall_new(layout);
    dia_wall_resample(wall, layout, resampled->points);
    return resampled;
}

DiaWall *dia_wall_with_harmonics(const DiaWall *wall, int harmonics)
{
    DiaWallLayout layout = wall->layout;
    layout.harmonics = harmonics;
    return dia_wall_resampled(wall, &layout);
}

DiaWall *dia_wall_holding(const DiaWall *wall, double cavity_ml)
{
    double factor = cbrt(cavity_ml / dia_wall_cavity_ml(wall));
    DiaWall *scaled = dia_wall_new(&wall->layout);
    for (gsize i = 0; i < dia_wall_layout_size(&wall->layout); i++)
        scaled->points[i] = factor * wall->points[i];
    return scaled;
}

static DiaVec3 turn(DiaVec3 v, double c, double s)
{
    return dia_vec3(c * v.x - s * v.y, s * v.x + c * v.y, v.z);
}

DiaWallPoint dia_wall_sample(const DiaWall *wall, DiaWallCoord at)
{
    double meridian = fmax(at.meridian, BESIDE_APEX), fourier[DIA_MAX_MODES], slopes[DIA_MAX_MODES];
    Stencil along = stencil_at(&wall->layout.meridian, meridian),
            across = stencil_at(&wall->layout.depth, at.depth);
    dia_fourier(wall->layout.harmonics, at.angle_rad, fourier, slopes);
    DiaWallPoint sum = {0};
    for (int mode = 0; mode <= 2 * wall->layout.harmonics; mode++) {
        DiaWallPoint part = sample_mode(wall, mode, &along, &across);
        sum.position = dia_vec3_add_scaled(sum.position, fourier[mode], part.position);
        sum.d_angle = dia_vec3_add_scaled(sum.d_angle, slopes[mode], part.position);
        sum.d_meridian = dia_vec3_add_scaled(sum.d_meridian, fourier[mode], part.d_meridian);
        sum.d_depth = dia_vec3_add_scaled(sum.d_depth, fourier[mode], part.d_depth);
    }
    sum.d_angle =
        dia_vec3_add(sum.d_angle, dia_vec3(-sum.position.y, sum.position.x, 0)); /* the frame turns */
    sum.position = dia_vec3_add_scaled(sum.position, at.meridian - meridian, sum.d_meridian);
    double c = cos(at.angle_rad), s = sin(at.angle_rad);
    return (DiaWallPoint){turn(sum.position, c, s), turn(sum.d_angle, c, s), turn(sum.d_meridian, c, s),
                          turn(sum.d_depth, c, s)};
}

DiaVec3 dia_wall_point_normal(const DiaWallPoint *point)
{
    return dia_vec3_unit(dia_vec3_cross(point->d_angle, point->d_meridian));
}

/* The flux of (x, y, 0) / 2 through the layer. None passes through the flat base. */
static double enclosed_ml(const DiaWall *wall, double depth)
{
    const DiaDivision *meridian = &wall->layout.meridian;
    int count = MIN(meridian->order + 2, DIA_MAX_GAUSS), angles = 3 * wall->layout.harmonics + 1;
    const DiaGauss *gauss = dia_gauss(count);
    double flux = 0;
    for (int element = 0; element < meridian->elements; element++) {
        double start = meridian->breaks[element], width = meridian->breaks[element + 1] - start;
        for (int q = 0; q < count; q++) {
            for (int a = 0; a < angles; a++) {
                DiaWallCoord at = {start + width * gauss->points[q], depth, 2 * G_PI * a / angles};
                DiaWallPoint point = dia_wall_sample(wall, at);
                DiaVec3 area = dia_vec3_cross(point.d_angle, point.d_meridian);
                flux += width * gauss->weights[q] * (point.position.x * area.x + point.position.y * area.y);
            }
        }
    }
    return G_PI * flux / angles / DIA_MM3_PER_ML;
}

double dia_wall_cavity_ml(const DiaWall *wall)
{
    return enclosed_ml(wall, 0);
}

double dia_wall_muscle_ml(const DiaWall *wall)
{
    return enclosed_ml(wall, 1) - enclosed_ml(wall, 0);
}

double dia_wall_cavity_length_mm(const DiaWall *wall)
{
    const int angles = 12;
    DiaVec3 length = dia_vec3_scale(dia_wall_sample(wall, (DiaWallCoord){0}).position, -1);
    for (int a = 0; a < angles; a++)
        length =
            dia_vec3_add_scaled(length, 1.0 / angles,
                                dia_wall_sample(wall, (DiaWallCoord){1, 0, 2 * G_PI * a / angles}).position);
    return dia_vec3_length(length);
}
