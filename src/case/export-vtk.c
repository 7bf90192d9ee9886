/* The filling wall for ParaView. In a collection, the pressure stands for time. */
#include "case/exporter.h"
#include "case/vtk-wall.h"

#define STEPS 25

static DiaState *state_at(gconstpointer filling, double time, double *pressure_mmhg)
{
    *pressure_mmhg = time;
    return dia_filling_state(filling, time);
}

gboolean dia_export_vtu(const DiaExport *source, const char *path, GError **error)
{
    DiaVtkWall wall = {state_at, source->heart->filling, source->pose, source->origin};
    return dia_vtk_wall_write(&wall, dia_state_load(source->state).pressure_mmhg, path, error);
}

gboolean dia_export_pvd(const DiaExport *source, const char *path, GError **error)
{
    DiaVtkWall wall = {state_at, source->heart->filling, source->pose, source->origin};
    double mmhg = dia_state_load(source->state).pressure_mmhg, last_mmhg = mmhg > 0 ? mmhg : DIA_CURVE_MMHG;
    return dia_vtk_wall_write_series(&wall, STEPS + 1, last_mmhg / STEPS, path, error);
}
