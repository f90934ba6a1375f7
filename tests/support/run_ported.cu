/* Calls the ported CUDA of docs/porting.md, and prints what it gives. test_docs.py builds it. */
#include "fetch_after.cu"
#include "gl_device_after.cu"
#include "surface_after.cu"
#include "synchronize_after.cu"
#include "texture_after.cu"

#include <GL/freeglut.h>

static cudaError_t read_and_write_texels(void)
{
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    float texels[4] = {10, 20, 30, 40}, *linear = NULL, *out = NULL;
    const size_t bytes = sizeof texels;
    cudaError_t status;
    cudaArray_t array = NULL;

    cuda(MallocHost(&out, sizeof *out));
    cuda(Malloc(&linear, bytes));
    cuda(MallocArray(&array, &format, 4, 1, cudaArraySurfaceLoadStore));
    cuda(Memcpy(linear, texels, bytes, cudaMemcpyHostToDevice));
    cuda(Memcpy2DToArray(array, 0, 0, texels, bytes, bytes, 1, cudaMemcpyHostToDevice));

    CUDART_CHECK(sample_linear(array, out));
    printf("texture %g\n", *out);

    CUDART_CHECK(look_up_third(linear, 4, out));
    printf("fetch %g\n", *out);

    CUDART_CHECK(plot_one(array));
    CUDART_CHECK(wait_for_kernels());
    cuda(Memcpy2DFromArray(texels, bytes, array, 0, 0, bytes, 1, cudaMemcpyDeviceToHost));
    printf("surface %g %g %g %g\n", texels[0], texels[1], texels[2], texels[3]);
Error:
    cudaFreeArray(array);
    cudaFree(linear);
    cudaFreeHost(out);
    return status;
}

static cudaError_t name_the_windows_device(void)
{
    cudaError_t status;
    cudaDeviceProp properties;
    int device;

    glutCreateWindow("ported");
    CUDART_CHECK(choose_device());
    cuda(GetDevice(&device));
    cuda(GetDeviceProperties(&properties, device));
    puts(properties.name);
Error:
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 1)
        return read_and_write_texels() != cudaSuccess;
    glutInit(&argc, argv);
    return name_the_windows_device() != cudaSuccess;
}
