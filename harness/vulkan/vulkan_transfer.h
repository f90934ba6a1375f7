/* Settles --transfer for a lesson that uses Vulkan. */
#pragma once

#include "device.h"

/* Call it once the device is open. Returns whether the lesson must share. It ends the run if there
 * is no Vulkan, if `image` is too large for it, or if --transfer shared cannot be had. */
bool vulkan_choose_transfer(const Device *device, Size2 image);
