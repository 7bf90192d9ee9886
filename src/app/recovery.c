/* Each copy has a file beside it that holds the heart's name. Its owner keeps a lock on that, which the
 * system releases however the program ends. */
#include "app/recovery.h"

#include "base/i18n.h"
#include "base/system.h"
#include "case/case-file.h"
#include "io/file.h"

#include <errno.h>
#include <glib/gstdio.h>

#define DELAY_MS 1000
#define LOCK_SUFFIX ".lock"

/* Counted, since jobs outlive the window. Once made, it is theirs alone. */
typedef struct {
    char *path, *lock_path;
    FILE *lock;      /* NULL while there is no copy */
    gboolean failed; /* the main loop's: the user has been told */
} Copy;

struct DiaRecovery {
    DiaDocument *document;
    DiaWorker *writer;
    Copy *copy, *claimed;
    guint timeout;
};

typedef struct {
    Copy *copy;
    DiaCase *heart; /* NULL removes the copy */
    char *name;
    DiaDocument *document; /* to tell of a failure; weak */
} Update;

static char *folder_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "diastole", "recovery", NULL);
}

static Copy *copy_new(const char *name)
{
    g_autofree char *folder = folder_path();
    Copy *copy = g_atomic_rc_box_new(Copy);
    copy->path = g_build_filename(folder, name, NULL);
    copy->lock_path = g_strconcat(copy->path, LOCK_SUFFIX, NULL);
    copy->lock = NULL;
    copy->failed = FALSE;
    return copy;
}

static void copy_unlock(Copy *copy)
{
    g_clear_pointer(&copy->lock, fclose);
}

static void copy_clear(gpointer data)
{
    Copy *copy = data;
    copy_unlock(copy);
    g_free(copy->path);
    g_free(copy->lock_path);
}

static void copy_unref(Copy *copy)
{
    g_atomic_rc_box_release_full(copy, copy_clear);
}

static gboolean copy_lock(Copy *copy)
{
    if (!copy->lock)
        copy->lock = dia_system_open_locked(copy->lock_path);
    return copy->lock != NULL;
}

/* In place, since the lock is on this very file. */
static gboolean copy_set_name(Copy *copy, const char *name)
{
    return dia_system_truncate(copy->lock, 0) && fputs(name, copy->lock) >= 0 && fflush(copy->lock) == 0;
}

static gpointer write_update(gpointer input, DiaProgress *progress, GError **error)
{
    const Update *update = input;
    Copy *copy = update->copy;
    if (!update->heart) {
        g_unlink(copy->path);
        g_unlink(copy->lock_path);
        copy_unlock(copy);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(copy->path);
    g_mkdir_with_parents(folder, 0700);
    if (copy_lock(copy) && copy_set_name(copy, update->name))
        dia_case_save(update->heart, copy->path, error);
    else
        dia_file_fail_to_write(folder, errno, error);
    return NULL;
}

/* Once, and again only after a copy has been made since. */
static void on_written(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    const Update *update = input;
    Copy *copy = update->copy;
    if (error && !copy->failed && update->document) {
        g_autoptr(GError) told = g_error_new(
            error->domain, error->code,
            _("No recovery copy could be made, so a crash would lose your changes. Save the case now.\n%s"),
            error->message);
        dia_document_fail(update->document, told);
    }
    copy->failed = error != NULL;
}

static void update_free(gpointer data)
{
    Update *update = data;
    copy_unref(update->copy);
    g_clear_pointer(&update->heart, dia_case_unref);
    g_clear_weak_pointer(&update->document);
    g_free(update->name);
    g_free(update);
}

static void request_update(DiaRecovery *self, const DiaCase *heart)
{
    static const DiaJobKind job = {.work = write_update, .done = on_written, .free_input = update_free};
    g_clear_handle_id(&self->timeout, g_source_remove);
    if (!self->copy)
        return;
    Update *update = g_new0(Update, 1);
    update->copy = g_atomic_rc_box_acquire(self->copy);
    update->heart = heart ? dia_case_ref(heart) : NULL;
    g_set_weak_pointer(&update->document, self->document);
    update->name = g_strdup(dia_document_name(self->document));
    dia_worker_request(self->writer, &job, update);
}

static void on_timeout(gpointer data)
{
    DiaRecovery *self = data;
    self->timeout = 0;
    gboolean modified = dia_history_is_modified(dia_document_history(self->document));
    if (modified && !self->copy) {
        g_autofree char *id = g_uuid_string_random();
        g_autofree char *name = g_strconcat(id, DIA_CASE_SUFFIX, NULL);
        self->copy = copy_new(name);
    }
    request_update(self, modified ? dia_document_current(self->document) : NULL);
}

static void on_changed(DiaRecovery *self)
{
    if (!self->timeout && !dia_document_is_dragging(self->document))
        self->timeout = g_timeout_add_once(DELAY_MS, on_timeout, self);
}

DiaRecovery *dia_recovery_new(DiaDocument *document)
{
    DiaRecovery *self = g_new0(DiaRecovery, 1);
    self->document = g_object_ref(document);
    self->writer = dia_worker_new(NULL);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), self);
    return self;
}

void dia_recovery_free(DiaRecovery *recovery)
{
    request_update(recovery, NULL);
    g_signal_handlers_disconnect_by_data(recovery->document, recovery);
    g_object_unref(recovery->document);
    g_object_unref(recovery->writer); /* its jobs keep it until they are done */
    g_clear_pointer(&recovery->copy, copy_unref);
    g_clear_pointer(&recovery->claimed, copy_unref);
    g_free(recovery);
}

static Copy *lock_orphan(void)
{
    g_autofree char *folder = folder_path();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, DIA_CASE_SUFFIX))
            continue;
        Copy *copy = copy_new(name);
        if (copy_lock(copy))
            return copy;
        copy_unref(copy);
    }
    return NULL;
}

gboolean dia_recovery_is_needed(void)
{
    Copy *orphan = lock_orphan();
    if (!orphan)
        return FALSE;
    copy_unref(orphan);
    return TRUE;
}

const char *dia_recovery_claim(DiaRecovery *recovery, char **name)
{
    g_return_val_if_fail(!recovery->claimed, NULL);
    recovery->claimed = lock_orphan();
    if (!recovery->claimed)
        return NULL;
    g_autofree char *text = NULL;
    g_file_get_contents(recovery->claimed->lock_path, &text, NULL, NULL);
    *name = g_utf8_make_valid(text ? text : "", -1);
    return recovery->claimed->path;
}

void dia_recovery_adopt(DiaRecovery *recovery)
{
    if (!recovery->copy)
        recovery->copy = g_steal_pointer(&recovery->claimed);
}
