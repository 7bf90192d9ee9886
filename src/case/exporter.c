#include "case/exporter.h"

#include "base/number.h"
#include "base/parallel.h"

#define BLOCKS 16

DiaDeckMesh dia_deck_mesh(const DiaBody *body)
{
    DiaHexMesh *mesh = dia_hex_mesh_new();
    DiaDeckMesh deck = {mesh, g_new(DiaVec3, mesh->node_count), body->unloaded, &body->fibres};
    for (int node = 0; node < mesh->node_count; node++)
        deck.positions_mm[node] = dia_wall_sample(deck.wall, mesh->nodes[node]).position;
    return deck;
}

void dia_deck_mesh_clear(DiaDeckMesh *deck)
{
    dia_hex_mesh_free(deck->mesh);
    g_free(deck->positions_mm);
}

DiaFibreFrame dia_deck_mesh_fibres(const DiaDeckMesh *deck, int cell)
{
    return dia_fibres_at(deck->fibres, deck->wall, deck->mesh->centres[cell]);
}

typedef struct {
    gsize count;
    DiaExportLine line;
    gconstpointer data;
    GString *blocks[BLOCKS];
} Lines;

static void spell_block(gsize block, gpointer data)
{
    Lines *lines = data;
    GString *text = lines->blocks[block] = g_string_new(NULL);
    for (gsize i = lines->count * block / BLOCKS; i < lines->count * (block + 1) / BLOCKS; i++)
        lines->line(text, (int)i, lines->data);
}

void dia_export_append_lines(GString *text, int count, DiaExportLine line, gconstpointer data)
{
    Lines lines = {count, line, data};
    dia_parallel_for(BLOCKS, spell_block, &lines);
    for (int block = 0; block < BLOCKS; block++) {
        g_string_append_len(text, lines.blocks[block]->str, (gssize)lines.blocks[block]->len);
        g_string_free(lines.blocks[block], TRUE);
    }
}

void dia_export_append_numbers(GString *text, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(text, ',');
        dia_number_append(text, values[i], DIA_DECK_DIGITS);
    }
}
