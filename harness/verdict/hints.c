#include "hints.h"

static const char *const hints[HINT_COUNT] = {
    [HINT_DOCTOR] = "00_doctor tries each layer and names the one at fault",
    [HINT_USAGE] = "--help lists the options",
    [HINT_SMALLER] = "ask for a smaller size, or free some memory",
    [HINT_DEVICE_INDEX] = "00_doctor lists the devices with their numbers",
    [HINT_WRONG_RESULT] = "if you changed the sample, start from the first wrong value; if not, "
                          "suspect the driver or the device: "
                          "run 00_doctor, and try the other --api",
    [HINT_OUTPUT] = "check that the destination exists, is writable and has room",
    [HINT_OTHER_DEVICE] = "choose another --device or --api",

    [HINT_UNDECLARED_OPTION] = "add it to the sample's table of options, or correct its spelling",
    [HINT_PROGRAM_CALL] = "this is most likely a mistake in the program: check that call's "
                          "arguments, and the calls that made them",
    [HINT_PROGRAM_KERNEL] = "a kernel most likely went out of bounds: run the program under "
                            "compute-sanitizer (CUDA) or oclgrind (OpenCL) to find the line",
    [HINT_KERNEL_NAME] = "spell the kernel's name as its source does, and do not name it after a "
                         "built-in function such as step or mix",
    [HINT_IMAGE_FORMAT] = "the program asks for an image format that this device lacks: use "
                          "CL_RGBA, or ask clGetSupportedImageFormats first",
    [HINT_NOTHING_CHECKED] =
        "the program must compare its result with a reference, through check.h, before it ends",
    [HINT_NO_REASON] = "a function of the program returned nonzero: make its API calls through "
                       "cuda(), cl() or gl(), which name the one that fails",

    [HINT_DRIVER_FAULT] =
        "the cause is not known: read what the driver printed, if anything, and look in dmesg",
    [HINT_DRIVER_HANG] =
        "look in dmesg for a stuck GPU; on a slow or busy machine, raise --timeout",
    [HINT_NO_PROCESS] = "raise the limit on processes, open files or memory: ulimit -a shows them",
    [HINT_SHADOWED_LIBRARY] = "take its folder off LD_LIBRARY_PATH (with conda: conda deactivate), "
                              "or update that copy; the driver itself needs no change",
    [HINT_GPU_HARDWARE] = "look for Xid lines in dmesg, and at nvidia-smi -q; the GPU needs a "
                          "reset, and repair if it happens again",
    [HINT_GPU_WATCHDOG] = "a GPU that drives a display ends kernels after a few seconds: ask for "
                          "less work, or use a GPU with no display",
    [HINT_GPU_KERNEL_DRIVER] =
        "install the GPU's driver (nvidia-driver for NVIDIA) and reboot; if it is installed, "
        "dmesg says why it did not start",
    [HINT_GPU_GROUP] =
        "join that group (sudo usermod -aG GROUP $USER) and log in again; for a container, pass "
        "--group-add",
    [HINT_GPU_WITHHELD] =
        "see whether nvidia-smi lists the GPU; under a job scheduler, ask for one",
    [HINT_NVIDIA_PACKAGE] =
        "install the rest of the driver: libcuda1, nvidia-opencl-icd, libegl-nvidia0 and "
        "libglx-nvidia0 (Ubuntu: libnvidia-compute-N, libnvidia-gl-N)",
    [HINT_NVIDIA_DEPENDENCY] =
        "install the library that it lacks, which is often in libxext6 or libx11-6",
    [HINT_CONTAINER_NO_GPU] =
        "start the container with --gpus all (NVIDIA), --device /dev/dri (others) or --nv "
        "(Apptainer)",
    [HINT_CONTAINER_CAPABILITY] =
        "start the container with -e NVIDIA_DRIVER_CAPABILITIES=compute,utility,graphics",
    [HINT_WSL_DRIVER] =
        "update the GPU's Windows driver, and install no Linux kernel driver; NVIDIA offers CUDA "
        "under WSL2, but not OpenCL",
    [HINT_JETSON_DRIVER] = "a Jetson's drivers come with JetPack, which has CUDA and OpenGL but no "
                           "OpenCL: use --api cuda, or pocl-opencl-icd for the CPU",

    [HINT_CUDA_NOT_BUILT] = "install the CUDA Toolkit, 12 or later, and configure again",
    [HINT_NOT_EMULATED] =
        "install g++ and python3, add EMULATED to its add_sample, and build again",
    [HINT_CUDA_NO_DRIVER] = "CUDA needs an NVIDIA GPU and its driver; --api opencl needs neither",
    [HINT_CUDA_OLD_DRIVER] = "update the NVIDIA driver, or build with an older CUDA Toolkit",
    [HINT_CUDA_HIDDEN] = "unset CUDA_VISIBLE_DEVICES, or set it to a GPU that nvidia-smi -L lists",
    [HINT_CUDA_ARCHITECTURE] = "build again with that setting, or with the deploy preset",
    [HINT_CUDA_STUB] =
        "take the toolkit's stubs folder off LD_LIBRARY_PATH: it is for linking only",
    [HINT_CUDA_FABRIC] = "start nvidia-fabricmanager, of the same version as the driver",
    [HINT_CUDA_MISMATCH] =
        "reboot if the driver was just updated; else remove the stray libcuda.so.1, often one "
        "from cuda-compat",
    [HINT_CUDA_COMPAT] =
        "remove cuda-compat or take it off the library path, then update the driver if it is too "
        "old",
    [HINT_CUDA_UVM] =
        "reload the module (sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm) or reboot; a "
        "container needs /dev/nvidia-uvm",
    [HINT_CUDA_BUSY] = "nvidia-smi shows the GPU's compute mode, and the process that holds it",
    [HINT_CUDA_MPS] = "look in the MPS logs (/var/log/nvidia-mps), check CUDA_MPS_PIPE_DIRECTORY, "
                      "or stop MPS: echo quit | nvidia-cuda-mps-control",
    [HINT_CUDA_LICENSE] = "nvidia-smi -q shows the virtual GPU's licence, which nvidia-gridd gets",
    [HINT_CUDA_SANDBOX] = "a sandbox or a service's restrictions may keep the driver from /dev, "
                          "/proc or a socket: try from a plain shell",

    [HINT_OPENCL_NOT_BUILT] = "install ocl-icd-opencl-dev and configure again",
    [HINT_OPENCL_NO_DRIVER] = "install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU",
    [HINT_OPENCL_NO_DEVICE] =
        "a GPU's driver offers nothing without its GPU; pocl-opencl-icd runs on the CPU",
    [HINT_OPENCL_BAD_DRIVER] =
        "reinstall that driver, or remove its vendor file; OCL_ICD_VENDORS=FILE.icd loads one "
        "driver alone",
    [HINT_OPENCL_VENDOR_FILE] =
        "write the line libnvidia-opencl.so.1 into /etc/OpenCL/vendors/nvidia.icd, and unset "
        "OCL_ICD_VENDORS",
    [HINT_OPENCL_PACKAGE] =
        "install intel-opencl-icd for an Intel GPU, or ROCm's OpenCL or mesa-opencl-icd for an "
        "AMD one",
    [HINT_OPENCL_TOO_OLD] =
        "use a newer driver (for Mesa's Clover: rusticl), or pocl-opencl-icd for the CPU",
    [HINT_POCL_CACHE] = "set POCL_CACHE_DIR to a folder that you can write, and unset POCL_DEVICES",
    [HINT_POCL_LINKER] = "install binutils, and keep its ld on PATH",
    [HINT_RUSTICL] = "set RUSTICL_ENABLE to Mesa's driver for your GPU, such as radeonsi or iris",
    [HINT_BUILD_LOG] = "the compiler's log is on stderr",

    [HINT_GL_NO_DISPLAY] = "use --headless, or run under xvfb-run -a",
    [HINT_GL_NO_DRIVER] = "install your GPU's OpenGL driver, or libegl-mesa0, libglx-mesa0 and "
                          "libgl1-mesa-dri to draw in software",
    [HINT_GL_NOT_BUILT] =
        "install libgl-dev, libegl-dev, libglew-dev, freeglut3-dev and libx11-dev, and configure "
        "again",
    [HINT_GL_VENDOR_FILE] = "add /usr/share/glvnd/egl_vendor.d/10_nvidia.json, and unset "
                            "__EGL_VENDOR_LIBRARY_FILENAMES and __EGL_VENDOR_LIBRARY_DIRS",
    [HINT_GL_PACKAGE] = "install libegl-mesa0 and a libgl1-mesa-dri that is newer than the GPU",
    [HINT_GL_FORWARDED] =
        "a forwarded display (ssh -X) is not drawn by this machine's GPU: use --headless, or "
        "VirtualGL",
    [HINT_SHARING_OTHER_GPU] =
        "OpenGL must run on the GPU that computes: use --headless, or PRIME "
        "offload (__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia; "
        "for AMD or Intel, DRI_PRIME=1)",
    [HINT_SHARING_UNSUPPORTED] = "sharing needs one GPU's driver on both sides; "
                                 "--transfer copy works everywhere",
    [HINT_SHARING_NEEDS_WINDOW] = "some OpenCL drivers, NVIDIA's among them, share only with a "
                                  "window's context: try --window",
    [HINT_SHARING_WSL] =
        "under WSL2, OpenGL runs through Direct3D 12 and cannot share: use --transfer copy",
    [HINT_SHARING_REFUSED] = "the driver offers to share and then refuses: try both --headless and "
                             "--window, or a newer driver; --transfer copy works everywhere",
    [HINT_SHARING_SWITCHED_OFF] = "unset GPU_SAMPLES_OPENCL_COPY to let OpenCL share",

    [HINT_VULKAN_NOT_BUILT] = "install libvulkan-dev, 1.3 or later, and configure again",
    [HINT_VULKAN_NO_DRIVER] = "install libvulkan1 and your GPU's Vulkan driver, or "
                              "mesa-vulkan-drivers to draw in software",
    [HINT_VULKAN_SHARING] = "sharing with Vulkan needs one GPU on both sides, with drivers that "
                            "export and import; --transfer copy works everywhere",
    [HINT_VULKAN_STUCK] = "a semaphore was most likely never signalled: if a kernel crashed, "
                          "--transfer copy shows its error",
};

const char *hint_text(Hint hint)
{
    return hints[hint];
}
