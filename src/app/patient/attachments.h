/* Further files of the open heart. Each is read off the main loop, and then added as one step to undo. */
#pragma once

#include "app/document.h"
#include "app/widgets/file-dialog.h"

typedef enum {
    DIA_ATTACH_GREY,
    DIA_ATTACH_WALL,   /* the open segmentation is then the cavity */
    DIA_ATTACH_CAVITY, /* the open segmentation is then the wall */
    DIA_ATTACH_SYSTOLE,
    DIA_ATTACH_DIASTASIS,
    DIA_ATTACH_RECORDING,
    DIA_ATTACH_PIN, /* another patient, or an earlier scan, to compare with */
} DiaAttachment;

void dia_attach(DiaDocument *document, DiaAttachment what, const char *path);

/* One that has been read. A segmentation that lacks a voxel size takes this image's. */
void dia_attach_grey(DiaDocument *document, const DiaImage *grey);

/* Asks for the file, for the panel's document. */
void dia_attach_ask(gpointer panel, DiaAttachment what);

/* For file dialogs: every suffix of an image, as DiaFileType takes them. */
char *dia_image_suffix_list(void);
