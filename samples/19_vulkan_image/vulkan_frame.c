/* Vulkan's part of a frame. Each step fills one command buffer, and submits it to the queue. */
#include "lesson.h"

#include <chErrorVK.h>

#define ALL_WORK VK_PIPELINE_STAGE_ALL_COMMANDS_BIT

/* Waits for the work that was submitted `steps_ago`, from 1 to RING. A kernel that crashes never
 * signals `faded`, and Vulkan is not told. So this gives up after ten seconds. */
int vulkan_wait(const Vulkan *v, int steps_ago)
{
    const uint64_t limit_ns = 10e9;
    VkResult status;

    vk(WaitForFences(v->device, 1, &v->done[(v->turn + RING - steps_ago) % RING], true, limit_ns));
    if (status == VK_TIMEOUT) /* vk() does not count that as a failure */
        CH_REPORT("Vulkan", __FILE__, __LINE__, "vkWaitForFences", VK_TIMEOUT, "VK_TIMEOUT");
Error:
    return status;
}

/* Starts the next command buffer. This waits only if the host is RING steps ahead of the GPU. */
static int begin(Vulkan *v)
{
    const VkCommandBufferBeginInfo plain = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkResult status;

    if (vulkan_wait(v, RING))
        return 1;
    vk(BeginCommandBuffer(v->commands[v->turn], &plain));
Error:
    return status;
}

/* The GPU starts it after `wait` is signalled, and then signals `signal`. Either may be NULL. */
static int submit(Vulkan *v, const VkSemaphore *wait, const VkSemaphore *signal)
{
    const VkSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = wait ? 1 : 0,
                               .pWaitSemaphores = wait,
                               .pWaitDstStageMask = (const VkPipelineStageFlags[]){ALL_WORK},
                               .commandBufferCount = 1,
                               .pCommandBuffers = &v->commands[v->turn],
                               .signalSemaphoreCount = signal ? 1 : 0,
                               .pSignalSemaphores = signal};
    VkResult status;

    vk(EndCommandBuffer(v->commands[v->turn]));
    vk(ResetFences(v->device, 1, &v->done[v->turn]));
    vk(QueueSubmit(v->queue, 1, &work, v->done[v->turn]));
    v->turn = (v->turn + 1) % RING;
Error:
    return status;
}

/* Later work waits for earlier work on the image, which passes from one owner to another, and
 * from the layout `was` to GENERAL. */
static void barrier(const Vulkan *v, uint32_t from, uint32_t to, VkImageLayout was)
{
    const VkImageMemoryBarrier change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = was,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .srcQueueFamilyIndex = from,
        .dstQueueFamilyIndex = to,
        .image = v->image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(v->commands[v->turn], ALL_WORK, ALL_WORK, 0, 0, NULL, 0, NULL, 1, &change);
}

/* Draws the squares over what the last frame left. Tick 0 starts from black. */
int vulkan_draw(Vulkan *v, int tick)
{
    const VkRenderingAttachmentInfo target = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = v->view,
                                              .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .loadOp = tick == 0 ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                                                  : VK_ATTACHMENT_LOAD_OP_LOAD,
                                              .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                       .renderArea.extent = {v->size.w, v->size.h},
                                       .layerCount = 1,
                                       .colorAttachmentCount = 1,
                                       .pColorAttachments = &target};
    if (begin(v))
        return 1;
    barrier(v, v->family, v->family,
            tick == 0 ? VK_IMAGE_LAYOUT_UNDEFINED : VK_IMAGE_LAYOUT_GENERAL);
    vkCmdBeginRendering(v->commands[v->turn], &rendering);
    for (int i = 0; i < SQUARE_COUNT; i++) { /* clearing a square needs no shader */
        Rgba c;
        const VkClearRect square = {square_at(i, tick, v->size, &c), .layerCount = 1};
        const VkClearAttachment color = {
            VK_IMAGE_ASPECT_COLOR_BIT,
            .clearValue.color.float32 = {c.r / 255.0f, c.g / 255.0f, c.b / 255.0f, c.a / 255.0f}};
        vkCmdClearAttachments(v->commands[v->turn], 1, &color, 1, &square);
    }
    vkCmdEndRendering(v->commands[v->turn]);
    return submit(v, NULL, NULL);
}

/* Gives the image to an owner outside Vulkan, and then signals `drawn`. */
int vulkan_lend(Vulkan *v)
{
    if (begin(v))
        return 1;
    barrier(v, v->family, VK_QUEUE_FAMILY_EXTERNAL, VK_IMAGE_LAYOUT_GENERAL);
    return submit(v, NULL, &v->drawn);
}

/* Has the GPU wait for `faded`, and then own the image again. */
int vulkan_take_back(Vulkan *v)
{
    if (begin(v))
        return 1;
    barrier(v, VK_QUEUE_FAMILY_EXTERNAL, v->family, VK_IMAGE_LAYOUT_GENERAL);
    return submit(v, &v->faded, NULL);
}

static int copy_and_wait(Vulkan *v, bool to_host)
{
    const VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {v->size.w, v->size.h, 1}};
    const VkMemoryBarrier for_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    if (begin(v))
        return 1;
    VkCommandBuffer commands = v->commands[v->turn];
    barrier(v, v->family, v->family, VK_IMAGE_LAYOUT_GENERAL);
    if (to_host)
        vkCmdCopyImageToBuffer(commands, v->image, VK_IMAGE_LAYOUT_GENERAL, v->buffer, 1, &all);
    else
        vkCmdCopyBufferToImage(commands, v->buffer, v->image, VK_IMAGE_LAYOUT_GENERAL, 1, &all);
    vkCmdPipelineBarrier(commands, ALL_WORK, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &for_host, 0, NULL,
                         0, NULL);
    return submit(v, NULL, NULL) || vulkan_wait(v, 1);
}

int vulkan_read(Vulkan *v)
{
    return copy_and_wait(v, true);
}

int vulkan_write(Vulkan *v)
{
    return copy_and_wait(v, false);
}
