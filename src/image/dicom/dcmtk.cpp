#include "image/dicom/dcmtk.h"

#include <dcmtk/dcmdata/dccodec.h>
#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcistrmb.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmdata/dcspchrs.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>
#include <dcmtk/oflog/oflog.h>

#include <cstring>
#include <memory>

struct DiaDataset {
    DcmFileFormat file;
};

/* Made on first use, so that programs that read no DICOM do not pay for it. */
struct Library {
    Library()
    {
        OFLog::getLogger("dcmtk").setLogLevel(dcmtk::log4cplus::OFF_LOG_LEVEL);
        dcmEnableUnknownVRConversion.set(OFTrue);
        DcmRLEDecoderRegistration::registerCodecs();
        DJDecoderRegistration::registerCodecs();
        DJLSDecoderRegistration::registerCodecs();
    }

    ~Library()
    {
        DJLSDecoderRegistration::cleanup();
        DJDecoderRegistration::cleanup();
        DcmRLEDecoderRegistration::cleanup();
    }
};

static DcmItem *unwrap(DiaDatasetItem *item)
{
    return reinterpret_cast<DcmItem *>(item);
}

static DcmTagKey key(guint32 tag)
{
    return DcmTagKey(tag >> 16, tag & 0xffff);
}

DiaDataset *dia_dataset_parse(const guint8 *data, gsize size, gboolean with_pixels)
{
    static const Library library;
    DcmInputBufferStream stream;
    stream.setBuffer(data, size);
    stream.setEos();
    auto dataset = std::make_unique<DiaDataset>();
    dataset->file.transferInit();
    OFCondition status = dataset->file.readUntilTag(stream, EXS_Unknown, EGL_noChange, DCM_MaxReadLength,
                                                    with_pixels ? DCM_UndefinedTagKey : DCM_PixelData);
    dataset->file.transferEnd();
    if (status.bad())
        return nullptr;
    DcmItem *root = dataset->file.getDataset();
    DcmElement *shown = nullptr;
    DcmSpecificCharacterSet converter;
    for (const DcmTagKey &tag : {DCM_SegmentSequence, DCM_StructureSetROISequence, DCM_SeriesDescription})
        if (root->findAndGetElement(tag, shown).good() && shown->containsExtendedCharacters() &&
            converter.selectCharacterSet(*root).good())
            shown->convertCharacterSet(converter);
    return dataset.release();
}

void dia_dataset_free(DiaDataset *dataset)
{
    delete dataset;
}

DiaDatasetItem *dia_dataset_root(DiaDataset *dataset)
{
    return reinterpret_cast<DiaDatasetItem *>(static_cast<DcmItem *>(dataset->file.getDataset()));
}

DiaDatasetItem *dia_dataset_item(DiaDatasetItem *parent, guint32 tag, DiaDatasetItem *previous)
{
    DcmSequenceOfItems *sequence = nullptr;
    if (!parent || unwrap(parent)->findAndGetSequence(key(tag), sequence).bad() || !sequence ||
        sequence->ident() != EVR_SQ)
        return nullptr;
    return reinterpret_cast<DiaDatasetItem *>(
        static_cast<DcmItem *>(sequence->nextInContainer(unwrap(previous))));
}

char *dia_dataset_text(DiaDatasetItem *parent, guint32 tag)
{
    DcmElement *element = nullptr;
    OFString text;
    /* To trim each value, DCMTK would seek it from the start: seconds for the contours of one heart. */
    if (!parent || unwrap(parent)->findAndGetElement(key(tag), element).bad() ||
        element->getOFStringArray(text, OFFalse).bad())
        return nullptr;
    g_autofree char *words = g_strstrip(g_strdelimit(g_strdup(text.c_str()), "\\", ' '));
    return *words ? static_cast<char *>(g_steal_pointer(&words)) : nullptr;
}

guint32 dia_dataset_pointer(DiaDatasetItem *parent, guint32 tag)
{
    DcmElement *element = nullptr;
    DcmTagKey target;
    if (!parent || unwrap(parent)->findAndGetElement(key(tag), element).bad() ||
        element->getTagVal(target).bad())
        return 0;
    return static_cast<guint32>(target.getGroup()) << 16 | target.getElement();
}

const char *dia_dataset_transfer_syntax(DiaDataset *dataset)
{
    const char *uid = nullptr;
    dataset->file.getMetaInfo()->findAndGetString(DCM_TransferSyntaxUID, uid);
    return uid ? uid : "";
}

GPtrArray *dia_dataset_fragments(DiaDataset *dataset)
{
    GPtrArray *fragments = g_ptr_array_new_with_free_func(reinterpret_cast<GDestroyNotify>(g_bytes_unref));
    DcmElement *element = nullptr;
    dataset->file.getDataset()->findAndGetElement(DCM_PixelData, element);
    auto *pixels = dynamic_cast<DcmPixelData *>(element);
    if (!pixels)
        return fragments;
    E_TransferSyntax syntax = EXS_Unknown;
    const DcmRepresentationParameter *parameter = nullptr;
    DcmPixelSequence *sequence = nullptr;
    pixels->getOriginalRepresentationKey(syntax, parameter);
    if (pixels->getEncapsulatedRepresentation(syntax, parameter, sequence).bad() || !sequence)
        return fragments;
    /* The first item is the table of offsets. */
    for (DcmObject *item = sequence->nextInContainer(nullptr);
         item && (item = sequence->nextInContainer(item));) {
        Uint8 *bytes = nullptr;
        if (static_cast<DcmPixelItem *>(item)->getUint8Array(bytes).good() && bytes)
            g_ptr_array_add(fragments, g_bytes_new_static(bytes, item->getLength()));
    }
    return fragments;
}

/* DCMTK reads a transfer syntax that is newer than itself as if it were uncompressed. */
static const char *lacking_compression(DiaDataset *dataset)
{
    const char *uid = dia_dataset_transfer_syntax(dataset);
    if (*uid && !uid[strspn(uid, "0123456789.")] && DcmXfer(uid).getXfer() == EXS_Unknown)
        return uid;
    DcmXfer syntax(dataset->file.getDataset()->getOriginalXfer());
    bool known =
        !syntax.isEncapsulated() || DcmCodecList::canChangeCoding(syntax.getXfer(), EXS_LittleEndianExplicit);
    return known ? nullptr : syntax.getXferName();
}

const guint8 *dia_dataset_pixels(DiaDataset *dataset, gsize *size, const char **compression)
{
    if ((*compression = lacking_compression(dataset)))
        return nullptr;
    DcmDataset *root = dataset->file.getDataset();
    const Uint8 *pixels = nullptr;
    unsigned long count = 0;
    if (root->chooseRepresentation(EXS_LittleEndianExplicit, nullptr).bad() ||
        root->findAndGetUint8Array(DCM_PixelData, pixels, &count).bad())
        return nullptr;
    *size = count;
    return pixels;
}
