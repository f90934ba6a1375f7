#include "vulkan_transfer.h"

#include "problem_value.h"
#include "sample.h"
#include "vulkan_trial.h"

bool vulkan_choose_transfer(const Device *device, Size2 image)
{
    const bool wanted = settings()->transfer != TRANSFER_COPY;
    VulkanFacts facts;
    const Problem absent = wanted ? vulkan_sharing_trial(device, &facts) : NO_PROBLEM;
    const bool shares = wanted && !is_problem(absent);

    if (!shares)
        must(problem_record(vulkan_trial(&facts)));
    if (settings()->transfer == TRANSFER_SHARED || absent.status == STATUS_FAIL)
        must(problem_record(absent));
    if (image.w > facts.max_side || image.h > facts.max_side)
        must(problem(STATUS_REFUSED, HINT_SMALLER, "--size: Vulkan's limit on %s is %dx%d",
                     facts.name, facts.max_side, facts.max_side));
    if (is_problem(absent)) {
        note("%s; copying through the host", absent.reason);
        note("%s", hint_text(absent.hint));
        report_text("transfer_reason", absent.reason);
    }
    report_text("transfer", shares ? "shared" : "copy");
    verdict_remark(shares ? "shared with Vulkan" : "copied, so sharing was not exercised");
    return shares;
}
