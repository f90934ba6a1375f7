#define EMPTY 0.0625f          /* the transfer function is clear up to this density */
#define OPAQUE (1.0f / 512.0f) /* a ray stops once less than this share of light gets through */

/* The same bytes as in lesson.h. A float3 would not do: it is as large as a float4. */
typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    Vector eye, corner, right, down, to_light, volume_size;
    float thickness;
    int width, height;
} Rays;

/* OpenCL's CLAMP is CUDA's border: 0, so there is empty space all round the volume. */
constant sampler_t trilinear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t lookup =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

/* A knot: one tube that goes twice round the y axis, winding five times as it goes. It is densest
 * at its core, and ripples run through it. x, y and z are from -1 to 1. */
static float knot(float x, float y, float z)
{
    const float around = atan2(z, x), out = hypot(x, z) - 0.53f;
    const float ripple = sin(19 * x + 1) * sin(17 * z + 2) * sin(21 * y + 3);
    const float turn = 2.5f * around, across = 0.21f * cos(turn), up = 0.29f * sin(turn);
    float density = 0;
    for (int side = -1; side <= 1; side += 2) {
        const float a = out - side * across, b = y - side * up;
        const float halo = fmax(0.0f, 1 - 13 * (a * a + b * b));
        const float halo4 = (halo * halo) * (halo * halo);
        density += halo * (0.3f + 0.14f * ripple) + 0.65f * halo4 * halo4 * halo4;
    }
    return clamp(density, 0.0f, 1.0f);
}

/* Writing a 3D image is an extension. */
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
kernel void fill_volume(write_only image3d_t volume, int4 size)
{
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x >= size.x || y >= size.y)
        return;
    const float density =
        knot((2 * x + 1.0f) / size.x - 1, (2 * y + 1.0f) / size.y - 1, (2 * z + 1.0f) / size.z - 1);
    write_imagef(volume, (int4)(x, y, z, 0), (float4)density);
}
#endif

static float4 vector(Vector v)
{
    return (float4)(v.x, v.y, v.z, 0);
}

/* The samples that span the volume, and the half texel beyond it that the filter reaches. */
static int2 clip(float4 eye, float4 step, float4 size)
{
    const float4 a = (-0.5f - eye) / step, b = (size + 0.5f - eye) / step;
    const float4 in = fmin(a, b), out = fmax(a, b);
    return (int2)(convert_int_sat(floor(fmax(fmax(in.x, in.y), fmax(in.z, 0.0f)))),
                  convert_int_sat(ceil(fmin(fmin(out.x, out.y), out.z))));
}

/* Where density falls towards the lamp, the surface faces it. `fall` is by how much. */
static float3 shade(float3 color, float fall)
{
    const float lit = clamp(0.5f + 2 * fall, 0.0f, 1.0f), lit4 = (lit * lit) * (lit * lit);
    return color * (0.25f + lit) + 0.5f * lit4 * lit4;
}

/* Marches one ray from front to back. Each sample adds its colour, and hides part of the rest. */
kernel void render(read_only image3d_t volume, read_only image1d_t transfer, Rays rays,
                   write_only image2d_t picture)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= rays.width || y >= rays.height)
        return;

    const float4 eye = vector(rays.eye);
    const float4 step =
        fma((float4)x, vector(rays.right), fma((float4)y, vector(rays.down), vector(rays.corner)));
    const int2 range = clip(eye, step, vector(rays.volume_size));
    float3 color = 0;
    float through = 1; /* the share of light from here that reaches the eye */

    for (int n = range.x; n <= range.y && through >= OPAQUE; n++) {
        const float4 at = fma((float4)n, step, eye);
        const float density = read_imagef(volume, trilinear, at).x;
        if (density <= EMPTY)
            continue;

        /* Density 0 is the centre of the table's first texel, and 1 that of its last. */
        const float4 matter = read_imagef(transfer, lookup, 255 * density + 0.5f);
        const float nearer_lamp = read_imagef(volume, trilinear, at + vector(rays.to_light)).x;
        const float share = through * matter.w * rays.thickness;
        color += share * shade(matter.xyz, density - nearer_lamp);
        through -= share;
    }
    const float3 background = {0.02f, 0.025f, 0.06f}; /* at the top; lower down it is brighter */
    color += through * (1 + 1.5f * y / rays.height) * background;
    write_imagef(picture, (int2)(x, y), (float4)(color, 1));
}
