add_sample(EMULATED VULKAN)
