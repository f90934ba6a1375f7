/* A row passes only if its process ended by itself, and its exit code and its object agree. */
#include "smoke.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void settle(Row *row, Status status)
{
    row->done = true;
    row->status = status;
    json_object_set_new(row->result, "schema", json_integer(1));
    text_set(row->result, "status", status_name(status));
}

void row_settle(Row *row, Status status, Cause cause)
{
    settle(row, status);
    if (*cause.text)
        text_set(row->result, "reason", cause.text);
    if (*cause.hint)
        text_set(row->result, "hint", cause.hint);
}

void row_settle_absent(Row *row)
{
    const bool damage = row->sample->built;
    row_settle(row, damage ? STATUS_FAIL : STATUS_SKIP,
               (Cause){row->sample->absent, damage ? "install gpu-samples again" : ""});
}

void row_cut_short(Row *row, const Ending *ending)
{
    row->cut_short = true;
    row_settle(row, STATUS_FAIL, (Cause){"it was still running when the run was stopped", ""});
    text_set(row->result, "stderr", ending->err);
    row_add_seconds(row, ending);
}

void row_add_seconds(Row *row, const Ending *ending)
{
    row->seconds += ending->seconds;
    json_object_set_new(row->result, "seconds", json_real(round(1e3 * row->seconds) / 1e3));
}

bool row_is_toolchain(const Row *row)
{
    return row->context && strcmp(row->context, "toolchain") == 0;
}

/* The loader starts its message with the program's path. Without that, rows share the reason. */
static void last_words(const Row *row, const char *err, char *text, size_t size)
{
    const char *end = err + strlen(err);
    while (end > err && (unsigned char)end[-1] <= ' ')
        end--;
    const char *start = end;
    while (start > err && start[-1] != '\n')
        start--;
    const size_t length = strlen(row->sample->path);
    if ((size_t)(end - start) > length + 2 && strncmp(start, row->sample->path, length) == 0)
        start += length + strspn(start + length, ": ");
    snprintf(text, size, "%s%.*s", start < end ? ": " : "", (int)(end - start), start);
}

/* The emulator stops a program at a mistake, with "FILE:LINE: error: ..." and no object. */
static const char *emulator_complaint(const Row *row, const Ending *ending)
{
    const char *start = row->emulated ? strstr(ending->err, ": error: ") : NULL;
    if (!start || ending->exit_code != STATUS_FAIL || ending->out_bytes > 0)
        return NULL;
    while (start > ending->err && start[-1] != '\n')
        start--;
    return text_format("%.*s", (int)strcspn(start, "\n"), start);
}

/* Whether a lesson's pass is for the job that it was given. */
static const char *doubt_about_pass(const Row *row, const json_t *object)
{
    const json_t *index = json_object_get(object, "device_index");
    if (json_integer_value(json_object_get(object, "checked")) <= 0)
        return "checked nothing";
    if (json_integer_value(json_object_get(object, "mismatches")) != 0)
        return "found mismatches";
    if (!text_is(object, "api", row->api))
        return "used another API";
    if (row->emulated != text_is(object, "device_type", "emulator"))
        return row->emulated ? "did not use the emulator" : "used the emulator";
    if (row->context && !text_is(object, "context", row->context))
        return "used another context";
    if (row->device[0] && (!index || json_integer_value(index) != strtol(row->device, NULL, 10)))
        return "used another device";
    return NULL;
}

/* Returns false if the object can be believed; else writes why not. */
static bool find_fault(const Row *row, const Ending *ending, const json_t *object, char *fault,
                       size_t size)
{
    const int code = ending->exit_code;
    const bool known_code =
        code == STATUS_PASS || code == STATUS_FAIL || code == STATUS_REFUSED || code == STATUS_SKIP;
    const char *doubt = code == STATUS_PASS && row->api ? doubt_about_pass(row, object) : NULL;
    const char *complaint = emulator_complaint(row, ending);
    char said[400];
    last_words(row, ending->err, said, sizeof said);

    if (ending->timed_out)
        snprintf(fault, size, "it did not end in time, and was killed");
    else if (ending->signal)
        snprintf(fault, size, "it crashed with signal %d (%s)", ending->signal,
                 strsignal(ending->signal));
    else if (complaint)
        snprintf(fault, size, "%s", complaint);
    else if (!*text_at(object, "status"))
        snprintf(fault, size, "exit %d, and %s%s", code,
                 ending->out_bytes ? "unreadable output" : "no result", said);
    else if (!known_code || !text_is(object, "status", status_name(code)))
        snprintf(fault, size, "it said '%s', but its exit code was %d", text_at(object, "status"),
                 code);
    else if (doubt)
        snprintf(fault, size, "it said 'pass', but %s", doubt);
    else
        return false;
    return true;
}

static const char *fault_hint(const Ending *ending)
{
    if (ending->timed_out)
        return "if this machine is merely slow, raise --timeout";
    if (strstr(ending->err, "error while loading shared libraries"))
        return "install the package that holds that library; ldd lists all that a sample needs";
    return "run the row's command by itself, as --list shows it";
}

void row_judge(Row *row, const Ending *ending)
{
    if (ending->exit_code == 127 && strstr(ending->err, "libvulkan.so.1: ")) {
        row_settle(row, STATUS_SKIP, (Cause){VULKAN_NO_LOADER, hint_text(HINT_VULKAN_NO_DRIVER)});
        row_add_seconds(row, ending);
        return;
    }
    json_t *object = json_loadb(ending->out, ending->out_bytes, JSON_REJECT_DUPLICATES, NULL);
    char fault[512];
    const bool faulty = find_fault(row, ending, object, fault, sizeof fault);
    json_object_update(row->result, object);
    json_decref(object);

    const bool failed = faulty || ending->exit_code == STATUS_REFUSED;
    settle(row, failed ? STATUS_FAIL : (Status)ending->exit_code);
    if (faulty) {
        text_set(row->result, "reason", fault);
        text_set(row->result, "hint", fault_hint(ending));
    } else if (row->status != STATUS_PASS && !*text_at(row->result, "reason")) {
        text_set(row->result, "reason", "it gave no reason");
    }
    if (row->status == STATUS_FAIL)
        text_set(row->result, "stderr", ending->err);
    row_add_seconds(row, ending);
}

const char *row_reason(const Row *row)
{
    return text_at(row->result, row->status == STATUS_PASS ? "transfer_reason" : "reason");
}

void row_label(const Row *row, char *text, size_t size)
{
    snprintf(text, size, "%s%s%s%s%s%s", row->api ? row->api : "all",
             row->emulated ? ", emulator" : "", row->device[0] ? ", device " : "", row->device,
             row->context ? ", " : "", row->context ? row->context : "");
}
