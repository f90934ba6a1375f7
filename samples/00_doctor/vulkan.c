/* The probes of Vulkan: a device, and sharing with it. */
#include "doctor.h"
#include "vulkan_trial.h"

#if GPU_SAMPLES_HAVE_VULKAN
void try_vulkan(Probe *probe, const void *unused)
{
    (void)unused;
    VulkanFacts facts;
    if (line_fails(probe, line_finds(probe, vulkan_trial(&facts))))
        return;
    probe->checked += TRIAL_WORDS;
    line_end(probe, "%s, %s; Vulkan %s", facts.name, facts.is_software ? "in software" : "on a GPU",
             facts.version);
}

void try_vulkan_sharing(Probe *probe, const void *target)
{
    VulkanFacts facts;
    Device *device = find_target(probe, target);
    if (!device)
        return;
    if (!line_fails(probe, device_open(device, NULL) ||
                               line_finds(probe, vulkan_sharing_trial(device, &facts)))) {
        probe->checked += TRIAL_WORDS;
        line_end(probe, "%d words went from Vulkan to device %s", TRIAL_WORDS,
                 ((const Target *)target)->label);
    }
    device_close(device);
}
#endif
