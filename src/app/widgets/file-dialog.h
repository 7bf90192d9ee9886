/* Asks for a file or a folder. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *label;    /* to be translated */
    const char *suffixes; /* without dots, a space between them: "nii nii.gz"; any letter case matches */
} DiaFileType;

/* A list of types ends with an empty one. This is a list of one. */
#define DIA_FILE_TYPE(label, suffixes) ((const DiaFileType[]){{label, suffixes}, {0}})

/* The paths are borrowed. Nothing is called if the user declines, or if the owner's window has closed. */
typedef void (*DiaFileChosen)(gpointer owner, const char *path);
typedef void (*DiaFilesChosen)(gpointer owner, const char *const *paths);

void dia_file_dialog_open(gpointer owner, const char *title, const DiaFileType *types, DiaFileChosen chosen);
void dia_file_dialog_open_several(gpointer owner, const char *title, const DiaFileType *types,
                                  DiaFilesChosen chosen);
void dia_file_dialog_folder(gpointer owner, const char *title, DiaFileChosen chosen);

/* A typed name that has no type's suffix is given that of the proposed name. */
void dia_file_dialog_save(gpointer owner, const char *title, const char *name, const DiaFileType *types,
                          DiaFileChosen chosen);

/* The next dialog starts in this file's folder, as it does after one that was chosen. */
void dia_file_dialog_start_beside(const char *path);
