/* A fast stand-in for the solver, for one shape: the network, finite-element solves, or the first corrected
 * by the second. Counted, unchanged, and safe on any thread. */
#pragma once

#include "estimate/evidence.h"
#include "learn/clinic.h"

/* What varies for one shape: the logarithms of a, b, af and bf, then these. */
enum {
    DIA_SETTING_MMHG = DIA_FREE_COUNT, /* the imaged pressure */
    DIA_SETTING_THICKNESS,             /* log of a factor on the wall, about the same cavity */
    DIA_SETTING_COUNT,
};

typedef struct {
    double at[DIA_SETTING_COUNT];
} DiaSetting;

/* In units over which the response bends about equally. */
double dia_setting_distance(const DiaSetting *one, const DiaSetting *other);

/* A value, then its slope along each setting. */
#define DIA_JET_SIZE 8
typedef double DiaJet[DIA_JET_SIZE];

/* The logarithms of dia_clinic_outputs(). */
typedef struct {
    DiaJet outputs[DIA_CLINIC_OUTPUTS];
} DiaEmulation;

typedef struct {
    DiaSetting setting;
    double outputs[DIA_CLINIC_OUTPUTS]; /* likewise */
} DiaSolved;

typedef struct DiaEmulator DiaEmulator;

DiaEmulator *dia_emulator_from_network(const DiaShape *shape, GError **error);

/* Passes through all these solves, whose curves end at top_mmhg. */
DiaEmulator *dia_emulator_from_solves(const DiaShape *shape, double top_mmhg, const DiaSolved *solves,
                                      int count);

/* The base, shifted to pass through this solve. */
DiaEmulator *dia_emulator_corrected(const DiaEmulator *base, const DiaSolved *solved);

DiaEmulator *dia_emulator_ref(const DiaEmulator *emulator);
void dia_emulator_unref(DiaEmulator *emulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaEmulator, dia_emulator_unref)

double dia_emulator_top_mmhg(const DiaEmulator *emulator);
gboolean dia_emulator_uses_network(const DiaEmulator *emulator);

/* Whether it was made for this shape, at any size. */
gboolean dia_emulator_suits(const DiaEmulator *emulator, const DiaShape *shape);

#define DIA_EMULATOR_BATCH 32

/* For at most a batch. Bit i of `sloped` asks for the slopes along setting i; the others are zero. */
void dia_emulator_respond(const DiaEmulator *emulator, const DiaSetting *settings, int count, guint sloped,
                          DiaEmulation *responses);
