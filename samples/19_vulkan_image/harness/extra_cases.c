/* The extra case: the kernel alone, on noise in a fenced image. */
#include "device_image.h"
#include "extra_case.h"
#include "fence.h"
#include "harness.h"

void check_extra_cases(const Device *device)
{
    enum { W = 53, H = 37 };
    static Rgba expected[W * H], found[W * H];
    const Size2 size = {W, H};

    extra_case_begin("the kernel alone");
    const Fence *fence = fence_open_image(device, size);
    const Shared images = {.surface = fence->surface,
                           .image = fence->image,
                           .before = fence_open_image(device, size)->image};
    extra_case_noise(expected, count2(size));
    image_write(device, (DeviceImage){fence->array, fence->image, {W, H, 0}, 4}, expected);
    must(ON_DEVICE(device, fade, &images, size));
    fence_read(fence, "the image", found);
    reference_fade(expected, size);
    check_pixels("the texel", expected, found, size);
    extra_case_end();
}
