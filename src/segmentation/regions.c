/* Union–find over runs of voxels, so that the work goes with a map's surface rather than its volume. */
#include "segmentation/regions.h"

/* Along the first array axis that is not skipped. */
typedef struct {
    gsize offset, stride;
    int from, to, slice;
    int parent; /* an earlier run, or itself; at the end, its region */
    guint8 kind, holds, outermost;
} Run;

typedef struct {
    Run *runs;
    DiaRegion *regions; /* NULL while runs are joined; then their contacts are counted */
} Pass;

static int root(Run *runs, int run)
{
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

static inline void meet(const Pass *pass, int a, int b, int faces)
{
    Run *runs = pass->runs;
    if (!pass->regions && runs[a].kind == runs[b].kind) {
        int first = root(runs, a), second = root(runs, b);
        runs[MAX(first, second)].parent = MIN(first, second);
    } else if (pass->regions && runs[a].kind != runs[b].kind) {
        pass->regions[runs[a].parent].faces[runs[b].kind] += faces;
        pass->regions[runs[b].parent].faces[runs[a].kind] += faces;
    }
}

/* The two rows start with these runs. */
static void meet_rows(const Pass *pass, int a, int b, int width)
{
    for (int done = 0; done < width;) {
        int to = MIN(pass->runs[a].to, pass->runs[b].to);
        meet(pass, a, b, to - done);
        done = to;
        a += pass->runs[a].to == to;
        b += pass->runs[b].to == to;
    }
}

typedef struct {
    int size[3];
    gboolean flat; /* nothing is joined along the last axis */
    int *starts;   /* each row's first run, and the number of runs */
} Rows;

static void meet_all(const Pass *pass, const Rows *rows)
{
    for (int row = 0; row < rows->size[1] * rows->size[2]; row++) {
        for (int run = rows->starts[row] + 1; run < rows->starts[row + 1]; run++)
            meet(pass, run - 1, run, 1);
        if (row % rows->size[1])
            meet_rows(pass, rows->starts[row - 1], rows->starts[row], rows->size[0]);
        if (row >= rows->size[1] && !rows->flat)
            meet_rows(pass, rows->starts[row - rows->size[1]], rows->starts[row], rows->size[0]);
    }
}

/* Joins the runs of wall in two rows that overlap once each is longer by `reach`. */
static void join_near(const Pass *pass, const Rows *rows, int row, int other, int reach)
{
    const Run *runs = pass->runs;
    for (int a = rows->starts[row]; a < rows->starts[row + 1]; a++)
        for (int b = rows->starts[other]; runs[a].kind == DIA_TISSUE_WALL && b < rows->starts[other + 1]; b++)
            if (runs[a].from < runs[b].to + reach && runs[b].from < runs[a].to + reach)
                meet(pass, a, b, 0);
}

/* The map's outermost layer is empty, so its rows are passed over. */
static void join_edges(const Pass *pass, const Rows *rows)
{
    int slice = rows->size[1];
    for (int row = slice + 1; row < slice * rows->size[2]; row++) {
        join_near(pass, rows, row, row - 1, 1);
        join_near(pass, rows, row, row - slice, 1);
        join_near(pass, rows, row, row - slice - 1, 0);
        join_near(pass, rows, row, row - slice + 1, 0);
    }
}

static void add_runs(GArray *runs, const guint8 *codes, const guint8 *kinds, gsize offset, gsize stride,
                     int width, int slice)
{
    for (int from = 0, to = 0; from < width; from = to) {
        guint8 kind = kinds[codes[offset + from * stride]], holds = 0;
        while (to < width && kinds[codes[offset + to * stride]] == kind) {
            holds |= 1 << codes[offset + to * stride];
            to = 1 + (stride == 1 ? (int)dia_next_change(codes + offset, 1, to, width - 1) : to);
        }
        Run run = {.offset = offset,
                   .stride = stride,
                   .from = from,
                   .to = to,
                   .slice = slice,
                   .parent = (int)runs->len,
                   .kind = kind,
                   .holds = holds,
                   .outermost = from == 0};
        g_array_append_val(runs, run);
    }
}

static DiaRegions find(const DiaMap *map, int skipped_axis, gboolean pieces)
{
    static const guint8 each[DIA_CODES] = {0, 1, 2, 3, 4};
    static const guint8 heart[DIA_CODES] = {DIA_TISSUE_NONE, DIA_TISSUE_WALL, DIA_TISSUE_WALL};
    int last = skipped_axis < 0 ? 2 : skipped_axis, axes[3] = {last == 0, last == 2 ? 1 : 2, last};
    Rows rows = {.flat = skipped_axis >= 0};
    gsize strides[3];
    for (int i = 0; i < 3; i++) {
        rows.size[i] = map->grid.size[axes[i]];
        strides[i] = dia_grid_offset(&map->grid, axes[i] == 0, axes[i] == 1, axes[i] == 2);
    }
    int row_count = rows.size[1] * rows.size[2];
    g_autofree int *starts = rows.starts = g_new0(int, row_count + 1);
    DiaRegions found = {.runs = g_array_sized_new(FALSE, FALSE, sizeof(Run), 4 * row_count)};
    for (int row = 0; row < row_count; row++) {
        add_runs(found.runs, map->codes, pieces ? heart : each,
                 row % rows.size[1] * strides[1] + row / rows.size[1] * strides[2], strides[0], rows.size[0],
                 row / rows.size[1]);
        starts[row + 1] = (int)found.runs->len;
    }
    Run *runs = &g_array_index(found.runs, Run, 0);
    meet_all(&(Pass){runs, NULL}, &rows);
    if (pieces)
        join_edges(&(Pass){runs, NULL}, &rows);
    for (int run = 0; run < starts[row_count]; run++)
        runs[run].parent = runs[run].parent == run ? found.count++ : runs[runs[run].parent].parent;

    found.regions = g_new0(DiaRegion, found.count);
    for (const Run *run = runs; run < runs + starts[row_count]; run++) {
        DiaRegion *region = found.regions + run->parent;
        region->kind = run->kind;
        region->slice = run->slice;
        region->holds |= run->holds;
        region->voxels += run->to - run->from;
        region->outermost |= run->outermost;
        region->becomes = -1;
    }
    if (!pieces)
        meet_all(&(Pass){runs, found.regions}, &rows);
    return found;
}

DiaRegions dia_regions_find(const DiaMap *map, int skipped_axis)
{
    return find(map, skipped_axis, FALSE);
}

DiaRegions dia_regions_find_pieces(const DiaMap *map)
{
    return find(map, -1, TRUE);
}

double dia_region_share(const DiaRegion *region, guint8 code)
{
    gsize faces = 0;
    for (int other = 0; other < DIA_CODES; other++)
        faces += region->faces[other];
    return (double)region->faces[code] / (double)faces;
}

void dia_regions_clear(DiaRegions *regions)
{
    g_clear_pointer(&regions->regions, g_free);
    g_clear_pointer(&regions->runs, g_array_unref);
}

const DiaRegion *dia_regions_largest(const DiaRegions *regions, guint8 kind)
{
    const DiaRegion *largest = NULL;
    for (const DiaRegion *region = regions->regions; region < regions->regions + regions->count; region++)
        if (region->kind == kind && (!largest || region->voxels > largest->voxels))
            largest = region;
    return largest;
}

gsize dia_regions_paint(const DiaRegions *regions, DiaMap *map)
{
    gsize painted = 0;
    for (guint n = 0; n < regions->runs->len; n++) {
        const Run *run = &g_array_index(regions->runs, Run, n);
        int code = regions->regions[run->parent].becomes;
        for (int i = run->from; code >= 0 && i < run->to; i++, painted++)
            map->codes[run->offset + i * run->stride] = code;
    }
    return painted;
}
