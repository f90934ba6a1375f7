/* One kernel fills a 3D array, and another sends rays through it, in CUDA. Build it in this folder:
 *
 *     nvcc -arch=native -I../../chLib -I../../common cuda.cu view.c transfer.c ../../common/window.c ../../common/draw.c -lglut -lGLEW -lGL -lX11 -lm
 */
#include "canvas.h"
#include "lesson.h"
#include "window.h"

/* A knot: one tube that goes twice round the y axis, winding five times as it goes. It is densest
 * at its core, and ripples run through it. x, y and z are from -1 to 1. */
__device__ static float knot(float x, float y, float z)
{
    const float around = atan2f(z, x), out = hypotf(x, z) - 0.53f;
    const float ripple = sinf(19 * x + 1) * sinf(17 * z + 2) * sinf(21 * y + 3);
    const float turn = 2.5f * around, across = 0.21f * cosf(turn), up = 0.29f * sinf(turn);
    float density = 0;
    for (int side = -1; side <= 1; side += 2) {
        const float a = out - side * across, b = y - side * up;
        const float halo = fmaxf(0, 1 - 13 * (a * a + b * b));
        const float halo4 = (halo * halo) * (halo * halo);
        density += halo * (0.3f + 0.14f * ripple) + 0.65f * halo4 * halo4 * halo4;
    }
    return __saturatef(density);
}

__global__ void fill_volume(cudaSurfaceObject_t volume, Size3 size)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z;
    if (x >= size.w || y >= size.h)
        return;
    const float density =
        knot((2 * x + 1.0f) / size.w - 1, (2 * y + 1.0f) / size.h - 1, (2 * z + 1.0f) / size.d - 1);

    /* A surface converts nothing: it takes the texel's own bits, and x in bytes. */
    const unsigned short texel = __float2uint_rn(65535 * density);
    surf3Dwrite(texel, volume, x * sizeof texel, y, z);
}

/* from + n * step, rounded once, so that every device samples at the very same points. */
__device__ static Vector along(Vector from, float n, Vector step)
{
    const Vector to = {fmaf(n, step.x, from.x), fmaf(n, step.y, from.y), fmaf(n, step.z, from.z)};
    return to;
}

/* The samples that span the volume, and the half texel beyond it that the filter reaches. */
__device__ static int2 clip(Vector eye, Vector step, Vector size)
{
    const Vector a = {(-0.5f - eye.x) / step.x, (-0.5f - eye.y) / step.y, (-0.5f - eye.z) / step.z};
    const Vector b = {(size.x + 0.5f - eye.x) / step.x, (size.y + 0.5f - eye.y) / step.y,
                      (size.z + 0.5f - eye.z) / step.z};
    const float in = fmaxf(fmaxf(fminf(a.x, b.x), fminf(a.y, b.y)), fmaxf(fminf(a.z, b.z), 0));
    const float out = fminf(fminf(fmaxf(a.x, b.x), fmaxf(a.y, b.y)), fmaxf(a.z, b.z));
    return make_int2(__float2int_rd(in), __float2int_ru(out));
}

/* Where density falls towards the lamp, the surface faces it. `fall` is by how much. */
__device__ static Vector shade(float4 color, float fall)
{
    const float lit = __saturatef(0.5f + 2 * fall), lit4 = (lit * lit) * (lit * lit);
    const float gleam = 0.5f * lit4 * lit4;
    const Vector white = {gleam, gleam, gleam}, own = {color.x, color.y, color.z};
    return along(white, 0.25f + lit, own);
}

__device__ static unsigned char to_byte(float value)
{
    return __float2uint_rn(255 * __saturatef(value));
}

/* Marches one ray from front to back. Each sample adds its colour, and hides part of the rest. */
__global__ void render(cudaTextureObject_t volume, cudaTextureObject_t transfer, Rays rays,
                       cudaSurfaceObject_t picture)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= rays.picture.w || y >= rays.picture.h)
        return;

    const Vector step = along(along(rays.corner, y, rays.down), x, rays.right);
    const int2 range = clip(rays.eye, step, rays.volume_size);
    Vector color = {0, 0, 0};
    float through = 1; /* the share of light from here that reaches the eye */

    for (int n = range.x; n <= range.y && through >= OPAQUE; n++) {
        const Vector at = along(rays.eye, n, step);
        const float density = tex3D<float>(volume, at.x, at.y, at.z);
        if (density <= EMPTY)
            continue;

        /* Density 0 is the centre of the table's first texel, and 1 that of its last. */
        const float4 matter = tex1D<float4>(transfer, 255 * density + 0.5f);
        const Vector beside = along(at, 1, rays.to_light);
        const float nearer_lamp = tex3D<float>(volume, beside.x, beside.y, beside.z);
        const float share = through * matter.w * rays.thickness;
        color = along(color, share, shade(matter, density - nearer_lamp));
        through -= share;
    }
    const Vector background = {0.02f, 0.025f, 0.06f}; /* at the top; lower down it is brighter */
    color = along(color, through * (1 + 1.5f * y / rays.picture.h), background);
    const uchar4 pixel = make_uchar4(to_byte(color.x), to_byte(color.y), to_byte(color.z), 255);
    surf2Dwrite(pixel, picture, x * sizeof pixel, y);
}

int cuda_create_volume(Volume *volume, Size3 size)
{
    const struct cudaChannelFormatDesc r16 = {16, 0, 0, 0, cudaChannelFormatKindUnsigned};
    const struct cudaTextureDesc trilinear = {
        .addressMode = {cudaAddressModeBorder, cudaAddressModeBorder, cudaAddressModeBorder},
        .filterMode = cudaFilterModeLinear,
        .readMode = cudaReadModeNormalizedFloat};
    struct cudaResourceDesc texels = {.resType = cudaResourceTypeArray};
    cudaError_t status;

    /* An array's extent is all in texels, unlike that of cudaMalloc3D. */
    volume->size = size;
    cuda(Malloc3DArray(&volume->array, &r16, make_cudaExtent(size.w, size.h, size.d),
                       cudaArraySurfaceLoadStore));

    /* A surface writes it, and a texture reads it. The border, 0, is empty space all round. */
    texels.res.array.array = volume->array;
    cuda(CreateSurfaceObject(&volume->surface, &texels));
    cuda(CreateTextureObject(&volume->texture, &texels, &trilinear, NULL));
Error:
    return status;
}

int cuda_create_transfer(Volume *volume, const Rgba *table)
{
    const struct cudaChannelFormatDesc rgba8 = {8, 8, 8, 8, cudaChannelFormatKindUnsigned};
    const struct cudaTextureDesc lookup = {.addressMode = {cudaAddressModeClamp},
                                           .filterMode = cudaFilterModeLinear,
                                           .readMode = cudaReadModeNormalizedFloat};
    const size_t bytes = TRANSFER_TEXELS * sizeof(Rgba);
    struct cudaResourceDesc texels = {.resType = cudaResourceTypeArray};
    cudaError_t status;

    /* A height of 0 makes the array 1D. It is copied as one row. */
    cuda(MallocArray(&volume->transfer_array, &rgba8, TRANSFER_TEXELS, 0, cudaArrayDefault));
    cuda(Memcpy2DToArray(volume->transfer_array, 0, 0, table, bytes, bytes, 1,
                         cudaMemcpyHostToDevice));
    texels.res.array.array = volume->transfer_array;
    cuda(CreateTextureObject(&volume->transfer_texture, &texels, &lookup, NULL));
Error:
    return status;
}

int cuda_fill(const Volume *volume)
{
    const Size3 size = volume->size;
    const dim3 block(16, 8);
    const dim3 grid(divide_up(size.w, block.x), divide_up(size.h, block.y), size.d);
    cudaError_t status;

    fill_volume<<<grid, block>>>(volume->surface, size);
    cuda(GetLastError());
Error:
    return status;
}

int cuda_render(const Volume *volume, Rays rays, cudaSurfaceObject_t picture)
{
    const dim3 block(8, 16); /* a warp is 8x4 pixels, whose rays share texels in the cache */
    const dim3 grid(divide_up(rays.picture.w, block.x), divide_up(rays.picture.h, block.y));
    cudaError_t status;

    render<<<grid, block>>>(volume->texture, volume->transfer_texture, rays, picture);
    cuda(GetLastError());
Error:
    return status;
}

int cuda_release(Volume *volume)
{
    cudaDeviceSynchronize(); /* the objects must outlive their kernels */
    cudaDestroyTextureObject(volume->transfer_texture);
    cudaDestroyTextureObject(volume->texture);
    cudaDestroySurfaceObject(volume->surface);
    cudaFreeArray(volume->transfer_array);
    return cudaFreeArray(volume->array);
}

#ifndef SAMPLE_NAME                           /* ./run defines this, and brings a main of its own */
static const Size2 picture_size = {320, 240}; /* small enough for a CPU; on a GPU, try 800x600 */
static const Size3 volume_size = {64, 64, 64}; /* and 256 */

static View view = {.yaw_degrees = 12, .pitch_degrees = 62, .zoom = 1};
static double degrees_per_second = 15, last_seconds;
static Volume volume;
static Canvas canvas;

static int init(void)
{
    return canvas_open(&canvas, picture_size) || cuda_create_volume(&volume, volume_size) ||
           cuda_fill(&volume) || cuda_create_transfer(&volume, transfer_function());
}

static int frame(double seconds, Size2 viewport)
{
    view.yaw_degrees += degrees_per_second * (seconds - last_seconds);
    last_seconds = seconds;
    return canvas_begin(&canvas) ||
           cuda_render(&volume, view_rays(view, volume_size, picture_size), canvas.surface) ||
           canvas_end(&canvas) || gl_draw_texture(canvas.texture, viewport);
}

static void input(const Input *event)
{
    if (event->kind == INPUT_DRAG) {
        view.yaw_degrees -= event->dx;
        view.pitch_degrees += event->dy;
        degrees_per_second = 0;
    } else if (event->kind == INPUT_WHEEL) {
        view.zoom *= event->dy > 0 ? 1.25 : 0.8;
    } else if (event->key == ' ') {
        degrees_per_second = degrees_per_second > 0 ? 0 : 15;
    }
}

static void cleanup(void)
{
    cuda_release(&volume);
    canvas_close(&canvas);
}

int main(int argc, char **argv)
{
    const WindowApp window = {
        .title = "Drag orbits, the wheel zooms, space stops or starts the turning",
        .size = picture_size,
        .init = init,
        .frame = frame,
        .input = input,
        .cleanup = cleanup,
    };
    return window_main(argc, argv, &window);
}
#endif
