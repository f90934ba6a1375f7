/* What the doctor's files offer each other. Functions that return int return 0 on success. */
#pragma once

#include "diagnose.h"
#include "probe.h"

/* A device, as a probe finds it again. */
typedef struct {
    Api api;
    int index;
    const Icd *icd; /* the one OpenCL driver to load; NULL for all, as in any program */
    char label[48]; /* "0", or "0 of pocl.icd" */
} Target;

typedef struct {
    Target target;
    bool in_window;
} Pairing;

/* The devices of one API that ran their kernel. */
typedef struct {
    Device devices[MAX_DEVICES];
    Target targets[MAX_DEVICES];
    int count;
} Working;

/* layers.c. A layer is started, and then examined, which adds its lines to the findings. */
void start_cuda(void);
void start_opencl(void);
void start_opengl(void);
void start_vulkan(void);
void examine_cuda(Working *working);
void examine_opencl(Working *working);
void examine_opengl(void);
void examine_vulkan(void);
void examine_sharing(const Working *working);

/* findings.c: the table, the JSON object and the verdict. */
void findings_begin(void);
void findings_add(const char *layer, const char *name, const Problem *result);
Status findings_add_probe(const char *layer, const Probe *probe); /* returns its worst line's */
void findings_add_devices(const Probe *listing);
int findings_verdict(int working_devices);

/* compute.c. Each try_ function is the work of a probe. */
void try_cuda_driver(Probe *probe, const void *unused);
void try_opencl_loader(Probe *probe, const void *unused);
void try_opencl_driver(Probe *probe, const void *icd);
void try_opencl_gpu(Probe *probe, const void *unused);
void try_device(Probe *probe, const void *target);
Device *find_target(Probe *probe, const Target *target); /* NULL once it has ended the line */

/* gl.c */
void try_context(Probe *probe, const void *in_window);
void try_sharing(Probe *probe, const void *pairing);

/* vulkan.c */
void try_vulkan(Probe *probe, const void *unused);
void try_vulkan_sharing(Probe *probe, const void *target);

/* check.c: the data that the kernels work on, and what must come back. */
enum { VALUE_COUNT = 64, TEXELS_W = 8, TEXELS_H = 4, TEXEL_COUNT = TEXELS_W * TEXELS_H };
void make_values(uint32_t values[VALUE_COUNT]);
int check_squares(Probe *probe, const uint32_t found[VALUE_COUNT]);
void make_texels(Rgba texels[TEXEL_COUNT]);
int check_inverted(Probe *probe, const Rgba found[TEXEL_COUNT]);
int check_cleared(Probe *probe, const Rgba found[TEXEL_COUNT], Rgba color);

/* cuda.c and opencl.c */
enum { TEXT_BYTES = 512 };
int cuda_describe_driver(char text[TEXT_BYTES]);
int cuda_describe_runtime(char text[TEXT_BYTES]);
int cuda_describe_device(int index, char text[TEXT_BYTES]);
int cuda_identify(int index, Identity *identity);
int cuda_square(uint32_t values[VALUE_COUNT], char text[TEXT_BYTES]);

int opencl_describe_loader(char text[TEXT_BYTES]);
int opencl_describe_driver(const OpenCL *ocl, char text[TEXT_BYTES]);
int opencl_identify(const OpenCL *ocl, Identity *identity);
int opencl_square(const OpenCL *ocl, uint32_t values[VALUE_COUNT]);
int opencl_describe_groups(const OpenCL *ocl, char text[TEXT_BYTES]);
int opencl_invert(const OpenCL *ocl, cl_mem from, cl_mem to);
int opencl_invert_texels(const OpenCL *ocl, Rgba texels[TEXEL_COUNT]);
