/* A panorama becomes a cubemap, and a mirror ball reflects it, in CUDA. Build it in this folder:
 *
 *     nvcc -arch=native -I../../chLib -I../../common cuda.cu view.c panorama.c ../../common/window.c ../../common/draw.c -lglut -lGLEW -lGL -lX11 -lm
 */
#include "canvas.h"
#include "lesson.h"
#include "window.h"

/* The direction from the cube's centre to a point on a face. s runs along the face's rows, and t
 * down its columns, both from -1 to 1. */
__device__ static float3 direction_of(int face, float s, float t)
{
    switch (face) {
    case 0: /* +x */
        return make_float3(1, -t, -s);
    case 1: /* -x */
        return make_float3(-1, -t, s);
    case 2: /* +y */
        return make_float3(s, 1, t);
    case 3: /* -y */
        return make_float3(s, -1, -t);
    case 4: /* +z */
        return make_float3(s, -t, 1);
    default: /* -z */
        return make_float3(-s, -t, -1);
    }
}

/* Where the panorama shows a direction, from 0 to 1 each way. North is in the middle. */
__device__ static float2 place_in_panorama(float3 d)
{
    const float pi = 3.14159265f;
    return make_float2(0.5f + atan2f(d.x, d.z) / (2 * pi), atan2f(hypotf(d.x, d.z), d.y) / pi);
}

/* A surface converts nothing, so a colour from 0 to 1 must become bytes first. */
__device__ static uchar4 to_bytes(float4 color)
{
    return make_uchar4(__float2uint_rn(255 * color.x), __float2uint_rn(255 * color.y),
                       __float2uint_rn(255 * color.z), __float2uint_rn(255 * color.w));
}

/* Each texel of the cube asks the panorama what lies in its direction. */
__global__ void fill_cube(cudaTextureObject_t panorama, cudaSurfaceObject_t cube, int side)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int face = blockIdx.z;
    if (x >= side || y >= side)
        return;

    const float s = (2 * x + 1.0f) / side - 1, t = (2 * y + 1.0f) / side - 1;
    const float2 at = place_in_panorama(direction_of(face, s, t));
    const uchar4 texel = to_bytes(tex2D<float4>(panorama, at.x, at.y));
    surfCubemapwrite(texel, cube, x * sizeof texel, y, face);
}

__device__ static Vector along(Vector from, float n, Vector step)
{
    const Vector to = {from.x + n * step.x, from.y + n * step.y, from.z + n * step.z};
    return to;
}

__device__ static float dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The direction in which a ray goes on, after the ball. One that misses the ball keeps its own. */
__device__ static Vector bounce(Vector eye, Vector ray)
{
    const Vector zero = {0, 0, 0}, unit = along(zero, rsqrtf(dot(ray, ray)), ray);
    const float to_middle = -dot(eye, unit); /* how far it goes to come nearest to the centre */
    const float half_inside = sqrtf(fmaxf(0, 1 - dot(eye, eye) + to_middle * to_middle));
    const Vector hit = along(eye, to_middle - half_inside, unit);
    return along(unit, 2 * half_inside, hit);
}

/* Each pixel follows its ray, and asks the cube what lies in that direction. */
__global__ void render(cudaTextureObject_t cube, Rays rays, cudaSurfaceObject_t picture)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= rays.picture.w || y >= rays.picture.h)
        return;

    const Vector d = bounce(rays.eye, along(along(rays.corner, x, rays.right), y, rays.down));
    const uchar4 pixel = to_bytes(texCubemap<float4>(cube, d.x, d.y, d.z));
    surf2Dwrite(pixel, picture, x * sizeof pixel, y);
}

static const struct cudaChannelFormatDesc rgba8 = {8, 8, 8, 8, cudaChannelFormatKindUnsigned};

/* A panorama's left edge meets its right edge, so x wraps. Its top and bottom do not meet. */
int cuda_create_panorama(World *world, Size2 size, const Rgba *pixels)
{
    const struct cudaTextureDesc wraps = {
        .addressMode = {cudaAddressModeWrap, cudaAddressModeClamp},
        .filterMode = cudaFilterModeLinear,
        .readMode = cudaReadModeNormalizedFloat,
        .normalizedCoords = 1};
    const size_t row_bytes = size.w * sizeof(Rgba);
    struct cudaResourceDesc texels = {.resType = cudaResourceTypeArray};
    cudaError_t status;

    cuda(MallocArray(&world->panorama_array, &rgba8, size.w, size.h, cudaArrayDefault));
    cuda(Memcpy2DToArray(world->panorama_array, 0, 0, pixels, row_bytes, row_bytes, size.h,
                         cudaMemcpyHostToDevice));
    texels.res.array.array = world->panorama_array;
    cuda(CreateTextureObject(&world->panorama, &texels, &wraps, NULL));
Error:
    return status;
}

int cuda_create_cube(World *world, int side)
{
    const struct cudaTextureDesc clamps = {
        .addressMode = {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
        .filterMode = cudaFilterModeLinear,
        .readMode = cudaReadModeNormalizedFloat,
        .normalizedCoords = 1};
    struct cudaResourceDesc texels = {.resType = cudaResourceTypeArray};
    cudaError_t status;

    /* Six square layers. Leave cudaArrayLayered out: with it, this would be a stack of cubes. */
    world->side = side;
    cuda(Malloc3DArray(&world->cube_array, &rgba8, make_cudaExtent(side, side, FACES),
                       cudaArrayCubemap | cudaArraySurfaceLoadStore));

    /* A surface writes it, and a texture reads it. A fetch stays inside one face, so clamp. */
    texels.res.array.array = world->cube_array;
    cuda(CreateSurfaceObject(&world->cube_surface, &texels));
    cuda(CreateTextureObject(&world->cube, &texels, &clamps, NULL));
Error:
    return status;
}

int cuda_fill(const World *world)
{
    const dim3 block(16, 8);
    const dim3 grid(divide_up(world->side, block.x), divide_up(world->side, block.y), FACES);
    cudaError_t status;

    fill_cube<<<grid, block>>>(world->panorama, world->cube_surface, world->side);
    cuda(GetLastError());
Error:
    return status;
}

int cuda_render(const World *world, Rays rays, cudaSurfaceObject_t picture)
{
    const dim3 block(16, 8);
    const dim3 grid(divide_up(rays.picture.w, block.x), divide_up(rays.picture.h, block.y));
    cudaError_t status;

    render<<<grid, block>>>(world->cube, rays, picture);
    cuda(GetLastError());
Error:
    return status;
}

int cuda_release(World *world)
{
    cudaDeviceSynchronize(); /* the objects must outlive their kernels */
    cudaDestroyTextureObject(world->cube);
    cudaDestroySurfaceObject(world->cube_surface);
    cudaDestroyTextureObject(world->panorama);
    cudaFreeArray(world->cube_array);
    return cudaFreeArray(world->panorama_array);
}

#ifndef SAMPLE_NAME /* ./run defines this, and brings a main of its own */
enum { SIDE = 512 };
static const Size2 picture_size = {640, 480}, panorama_size = {4 * SIDE, 2 * SIDE};

static View view = {.pitch_degrees = -6};
static bool turning = true;
static World world;
static Canvas canvas;

static int init(void)
{
    static Rgba panorama[4 * SIDE * 2 * SIDE];
    for (int i = 0; i < 4 * SIDE * 2 * SIDE; i++)
        panorama[i] = panorama_pixel(i % panorama_size.w, i / panorama_size.w, panorama_size);
    return canvas_open(&canvas, picture_size) ||
           cuda_create_panorama(&world, panorama_size, panorama) ||
           cuda_create_cube(&world, SIDE) || cuda_fill(&world);
}

static int frame(double seconds, Size2 viewport)
{
    if (turning)
        view.yaw_degrees = 32 + 8 * seconds;
    return canvas_begin(&canvas) ||
           cuda_render(&world, view_rays(view, picture_size), canvas.surface) ||
           canvas_end(&canvas) || gl_draw_texture(canvas.texture, viewport);
}

static void input(const Input *event)
{
    if (event->kind == INPUT_DRAG) {
        view.yaw_degrees += event->dx / 4;
        view.pitch_degrees -= event->dy / 4;
        turning = false;
    }
}

static void cleanup(void)
{
    cuda_release(&world);
    canvas_close(&canvas);
}

int main(int argc, char **argv)
{
    const WindowApp window = {
        .title = "Drag to move round the ball",
        .size = picture_size,
        .init = init,
        .frame = frame,
        .input = input,
        .cleanup = cleanup,
    };
    return window_main(argc, argv, &window);
}
#endif
