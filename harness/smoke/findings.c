/* What the doctor's checks mean for the run and its rows. */
#include "smoke.h"

#include "text.h"

#include <ctype.h>
#include <string.h>

static const json_t *check_at(const Run *run, size_t index)
{
    return json_array_get(json_object_get(run->doctor.result, "checks"), index);
}

/* A check of sharing is named after an API and a context, as in "cuda window". */
static bool is_about(const json_t *check, const char *api)
{
    return text_starts(text_at(check, text_is(check, "layer", "sharing") ? "name" : "layer"), api);
}

const json_t *finding_named(const Run *run, const char *layer, const char *name)
{
    const json_t *check;
    for (size_t i = 0; (check = check_at(run, i)); i++)
        if (text_is(check, "layer", layer) && text_is(check, "name", name))
            break;
    return check;
}

static bool row_depends_on(const Row *row, const json_t *check)
{
    const char *name = text_at(check, "name"), *space = strrchr(name, ' ');
    const char *last_word = space ? space + 1 : name;
    const bool same_context = row->context && strcmp(last_word, row->context) == 0;
    if (text_is(check, "layer", "opengl"))
        return same_context;
    if (!row->api || row->emulated || !is_about(check, row->api))
        return false;
    if (text_is(check, "layer", "sharing"))
        return same_context;

    /* After "kernel 3" has hung, the other devices may still be sound. */
    return !row->device[0] || !isdigit((unsigned char)*last_word) ||
           strcmp(last_word, row->device) == 0;
}

const json_t *finding_hung(const Run *run, const Row *row)
{
    const json_t *check;
    for (size_t i = 0; (check = check_at(run, i)); i++)
        if (text_is(check, "status", "broken") && text_starts(text_at(check, "detail"), "hung") &&
            row_depends_on(row, check))
            break;
    return check;
}

/* What is absent, where an API has no device and nothing broken. */
const json_t *finding_no_device(const Run *run, const char *api)
{
    const json_t *devices = json_object_get(run->doctor.result, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (text_is(json_array_get(devices, i), "api", api))
            return NULL;

    const json_t *check, *absent = NULL;
    for (size_t i = 0; (check = check_at(run, i)); i++) {
        if (!text_is(check, "layer", api))
            continue;
        if (text_is(check, "status", "broken"))
            return NULL;
        if (!absent && text_is(check, "status", "absent"))
            absent = check;
    }
    return absent;
}

const json_t *finding_against_vulkan(const Run *run, const char *api)
{
    const json_t *steps[] = {
        finding_named(run, "build", "vulkan"), finding_named(run, "vulkan", "device"),
        api ? finding_named(run, "sharing", text_format("%s vulkan", api)) : NULL};
    for (int i = 0; i < 3; i++)
        if (steps[i] && !text_is(steps[i], "status", "ok"))
            return steps[i];
    return NULL;
}

Cause finding_cause(const json_t *check)
{
    return (Cause){text_format("%s %s: %s", text_at(check, "layer"), text_at(check, "name"),
                               text_at(check, "detail")),
                   text_at(check, "hint")};
}

Cause finding_why_emulated(const Run *run)
{
    const json_t *built = finding_named(run, "build", "cuda");
    const json_t *absent =
        text_is(built, "status", "absent") ? built : finding_no_device(run, "cuda");
    return absent ? finding_cause(absent) : (Cause){"", ""};
}

/* With --api, the doctor may find the other API broken. That is shown, and fails nothing. */
Cause findings_failure(const Run *run)
{
    const Row *doctor = &run->doctor;
    if (doctor->status != STATUS_FAIL || doctor->cut_short)
        return (Cause){"", ""};

    const char *other = plan_has_api(&run->request, "cuda") ? "opencl" : "cuda";
    const json_t *check;
    bool excused = false;
    for (size_t i = 0; (check = check_at(run, i)); i++) {
        if (!text_is(check, "status", "broken"))
            continue;
        if (!run->request.api || !is_about(check, other))
            return finding_cause(check);
        excused = true;
    }
    if (excused)
        return (Cause){"", ""};
    return (Cause){doctor->sample->absent
                       ? doctor->sample->absent
                       : text_format("%s: %s", doctor->sample->name, row_reason(doctor)),
                   text_at(doctor->result, "hint")};
}
