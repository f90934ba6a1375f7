/* One work-item for each texel. It moves that texel a sixteenth of the way to the sky's colour.
 * In OpenCL 1.2 a kernel cannot both read and write one image, so `before` is a copy of it. */
kernel void fade_texels(read_only image2d_t before, write_only image2d_t image, int2 size)
{
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= size.x || y >= size.y)
        return;

    const int4 sky = (int4)(160 * x / size.x, 32, 64 + 160 * y / size.y, 255);
    const int4 old = convert_int4_rte(255 * read_imagef(before, (int2)(x, y)));
    const int4 texel = (int4)((15 * old.xyz + sky.xyz) / 16, sky.w);
    write_imagef(image, (int2)(x, y), convert_float4(texel) * (1.0f / 255));
}
