/* An Abaqus/Standard deck that fills the unloaded wall. The law is a user subroutine written beside the deck,
 * since older releases have none for myocardium. */
#include "base/number.h"
#include "base/units.h"
#include "case/exporter.h"

#include "io/file.h"

#define SUBROUTINE "/org/diastole/Diastole/holzapfel-ogden.f"

static void append_node(GString *deck, int node, gconstpointer data)
{
    const DiaDeckMesh *wall = data;
    g_string_append_printf(deck, "%d,", node + 1);
    dia_export_append_numbers(deck, wall->positions_mm[node].at, 3);
    g_string_append_c(deck, '\n');
}

static void append_element(GString *deck, int cell, gconstpointer data)
{
    const DiaHexMesh *mesh = data;
    const gint32 *n = mesh->cells[cell];
    g_string_append_printf(deck, "%d,%d,%d,%d,%d,%d,%d,%d,%d\n", cell + 1, n[0] + 1, n[1] + 1, n[2] + 1,
                           n[3] + 1, n[4] + 1, n[5] + 1, n[6] + 1, n[7] + 1);
}

static void append_mesh(GString *deck, const DiaDeckMesh *wall)
{
    const DiaHexMesh *mesh = wall->mesh;
    g_string_append(deck, "*NODE\n");
    dia_export_append_lines(deck, mesh->node_count, append_node, wall);
    g_string_append(deck, "*ELEMENT, TYPE=C3D8H, ELSET=WALL\n");
    dia_export_append_lines(deck, mesh->cell_count, append_element, mesh);
    g_string_append(deck, "*NSET, NSET=BASE\n");
    for (int node = 0; node < mesh->node_count; node++)
        if (dia_hex_mesh_on_base(mesh, node))
            g_string_append_printf(deck, "%d\n", node + 1);
    g_string_append_printf(deck,
                           "*ELSET, ELSET=INNER, GENERATE\n1,%d,1\n"
                           "*SURFACE, NAME=ENDOCARDIUM, TYPE=ELEMENT\nINNER,S1\n",
                           mesh->layer_cells);
}

static void append_directions(GString *deck, int cell, gconstpointer wall)
{
    DiaFibreFrame frame = dia_deck_mesh_fibres(wall, cell);
    g_string_append_printf(deck, "%d,", cell + 1);
    dia_export_append_numbers(deck, frame.fibre.at, 3);
    g_string_append_c(deck, ',');
    dia_export_append_numbers(deck, frame.sheet.at, 3);
    g_string_append_c(deck, '\n');
}

/* The first line of a distribution, without an element, is its default. */
static void append_fibres(GString *deck, const DiaDeckMesh *wall)
{
    g_string_append(deck, "** The fibre and the sheet direction of each element.\n"
                          "*DISTRIBUTION TABLE, NAME=TWO_DIRECTIONS\nCOORD3D,COORD3D\n"
                          "*DISTRIBUTION, NAME=FIBRE_AND_SHEET, LOCATION=ELEMENT, TABLE=TWO_DIRECTIONS\n"
                          ",1.,0.,0.,0.,1.,0.\n");
    dia_export_append_lines(deck, wall->mesh->cell_count, append_directions, wall);
    g_string_append(deck, "*ORIENTATION, NAME=FIBRES, SYSTEM=RECTANGULAR, LOCAL DIRECTIONS=2\n"
                          "FIBRE_AND_SHEET\n3,0.\n1.,0.,0.\n0.,1.,0.\n"
                          "*SOLID SECTION, ELSET=WALL, MATERIAL=MYOCARDIUM, ORIENTATION=FIBRES\n");
}

static void append_material(GString *deck, const DiaMaterial *in_kpa)
{
    DiaMaterial material = dia_material_stiffened(in_kpa, DIA_MPA_PER_KPA);
    g_string_append(deck, "*MATERIAL, NAME=MYOCARDIUM\n"
                          "** a, b, af, bf, as, bs, afs, bfs; then the bulk modulus.\n"
                          "*ANISOTROPIC HYPERELASTIC, USER, FORMULATION=INVARIANT, TYPE=COMPRESSIBLE, "
                          "LOCAL DIRECTIONS=2, PROPERTIES=9\n");
    dia_export_append_numbers(deck, material.values, DIA_MATERIAL_COUNT);
    g_string_append_c(deck, '\n');
    dia_number_append(deck, DIA_BULK_KPA * DIA_MPA_PER_KPA, DIA_DECK_DIGITS);
    g_string_append_c(deck, '\n');
}

/* The wall is very soft near zero pressure, so the first increment is small. */
static void append_step(GString *deck, double pressure_mmhg)
{
    g_string_append(deck, "** The base moves radially, but neither around the axis nor along it.\n"
                          "*TRANSFORM, NSET=BASE, TYPE=C\n0.,0.,0.,0.,0.,1.\n"
                          "*BOUNDARY\nBASE,2,3\n"
                          "*STEP, NAME=FILLING, NLGEOM=YES, INC=1000\n"
                          "*STATIC\n0.001,1.,1e-8,0.04\n"
                          "*DSLOAD\nENDOCARDIUM,P,");
    dia_number_append(deck, pressure_mmhg * DIA_KPA_PER_MMHG * DIA_MPA_PER_KPA, DIA_DECK_DIGITS);
    g_string_append(deck, "\n*OUTPUT, FIELD, VARIABLE=PRESELECT\n*END STEP\n");
}

gboolean dia_export_abaqus(const DiaExport *source, const char *path, GError **error)
{
    const DiaBody *body = dia_state_body(source->state);
    g_auto(DiaDeckMesh) wall = dia_deck_mesh(body);
    g_autoptr(GString) deck = g_string_new(NULL);
    g_string_append_printf(
        deck,
        "*HEADING\n%s\n** Passive filling of an unloaded left ventricle, in mm, N and MPa.\n"
        "** Run as: abaqus job=NAME user=NAME-holzapfel-ogden.f\n",
        source->origin);
    append_mesh(deck, &wall);
    append_fibres(deck, &wall);
    append_material(deck, dia_tissue_material(&body->tissue));
    append_step(deck, dia_state_load(source->state).pressure_mmhg);

    g_autoptr(GBytes) law = g_resources_lookup_data(SUBROUTINE, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autofree char *law_path =
        g_strdup_printf("%.*s-holzapfel-ogden.f", (int)(strrchr(path, '.') - path), path);
    return dia_file_write(law_path, g_bytes_get_data(law, NULL), g_bytes_get_size(law), error) &&
           dia_file_write(path, deck->str, deck->len, error);
}
