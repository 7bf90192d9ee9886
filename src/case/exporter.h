/* What the writers of export.c's table share. Each format has a file of its own. */
#pragma once

#include "case/case.h"
#include "case/hex-mesh.h"

typedef struct {
    const DiaCase *heart;
    const DiaState *state; /* NULL only for a format that needs no curve */
    DiaPose pose;

    /* One line of plain ASCII: the version, and what the material rests on. A mesh has it in its header, by
     * which a later export knows that it may replace the file. */
    const char *origin;
} DiaExport;

typedef gboolean DiaExportFunc(const DiaExport *source, const char *path, GError **error);

DiaExportFunc dia_export_vtu, dia_export_pvd, dia_export_stl, dia_export_abaqus, dia_export_febio,
    dia_export_curve_csv, dia_export_results_csv, dia_export_json, dia_export_map;

/* Decks for other solvers are in mm, N and MPa. */
#define DIA_MPA_PER_KPA 1e-3
#define DIA_DECK_DIGITS 9

/* The unloaded wall as those decks have it. */
typedef struct {
    DiaHexMesh *mesh;
    DiaVec3 *positions_mm; /* [node] */
    const DiaWall *wall;
    const DiaFibres *fibres;
} DiaDeckMesh;

DiaDeckMesh dia_deck_mesh(const DiaBody *body);
void dia_deck_mesh_clear(DiaDeckMesh *deck);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiaDeckMesh, dia_deck_mesh_clear)

DiaFibreFrame dia_deck_mesh_fibres(const DiaDeckMesh *deck, int cell);

typedef void (*DiaExportLine)(GString *text, int index, gconstpointer data);

/* Lines 0 … count − 1 in order, spelled on all cores. */
void dia_export_append_lines(GString *text, int count, DiaExportLine line, gconstpointer data);

/* With commas between them. */
void dia_export_append_numbers(GString *text, const double *values, int count);
