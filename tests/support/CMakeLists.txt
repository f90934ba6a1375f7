# What the tests in ../cli load or run beside the samples. It all lands in the build's support/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/support")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/support")

if(GPU_SAMPLES_HAVE_OPENCL)
    foreach(preload edit_kernel go_stale)
        add_library(${preload} MODULE ${preload}.c)
        gpu_samples_compile_options(${preload})
        target_include_directories(${preload} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
        target_link_libraries(${preload} PRIVATE ${CMAKE_DL_LIBS})
    endforeach()
endif()

if(GPU_SAMPLES_HAVE_OPENGL)
    add_executable(window_tool window_tool.c)
    gpu_samples_compile_options(window_tool)
    target_link_libraries(window_tool PRIVATE X11::X11)

    add_library(break_gl MODULE break_gl.c)
    gpu_samples_compile_options(break_gl)
    target_link_libraries(break_gl PRIVATE GLEW::GLEW OpenGL::OpenGL ${CMAKE_DL_LIBS})

    add_library(save_frame MODULE save_frame.c)
    gpu_samples_compile_options(save_frame)
    target_link_libraries(save_frame PRIVATE GLUT::GLUT OpenGL::OpenGL ${CMAKE_DL_LIBS})

    add_executable(print_input print_input.c ../../common/window.c)
    gpu_samples_compile_options(print_input)
    target_include_directories(print_input PRIVATE ../../common)
    target_link_libraries(print_input PRIVATE
        gpu_samples::chlib GLUT::GLUT GLEW::GLEW OpenGL::OpenGL OpenGL::GLX X11::X11)

    add_executable(gl_cubemap gl_cubemap.c ../../common/window.c ../../common/draw.c)
    gpu_samples_compile_options(gl_cubemap)
    target_include_directories(gl_cubemap PRIVATE ../../common)
    target_link_libraries(gl_cubemap PRIVATE
        gpu_samples::chlib GLUT::GLUT GLEW::GLEW OpenGL::OpenGL OpenGL::GLX X11::X11)

    add_executable(toy_reference toy_reference.c)
    gpu_samples_compile_options(toy_reference)
    target_link_libraries(toy_reference PRIVATE m)
endif()

# Drivers that go wrong on request.
foreach(mock mock_cuda mock_icd)
    add_library(${mock} MODULE ${mock}.c)
    gpu_samples_compile_options(${mock})
endforeach()
if(GPU_SAMPLES_HAVE_OPENCL)
    add_library(mock_gpu MODULE mock_gpu.c)
    gpu_samples_compile_options(mock_gpu)
    target_include_directories(mock_gpu SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
    target_link_libraries(mock_gpu PRIVATE ${CMAKE_DL_LIBS})
endif()

add_library(signal_writer MODULE signal_writer.c)
gpu_samples_compile_options(signal_writer)
target_link_libraries(signal_writer PRIVATE PNG::PNG)

if(GPU_SAMPLES_HAVE_OPENCL AND GPU_SAMPLES_HAVE_OPENGL)
    add_library(mock_sharing MODULE mock_sharing.c)
    gpu_samples_compile_options(mock_sharing)
    target_link_libraries(mock_sharing PRIVATE OpenCL::OpenCL OpenGL::OpenGL ${CMAKE_DL_LIBS})

    foreach(mock mock_late_thread mock_stuck_context)
        add_library(${mock} MODULE ${mock}.c)
        gpu_samples_compile_options(${mock})
        target_link_libraries(${mock} PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
    endforeach()
endif()

if(GPU_SAMPLES_HAVE_OPENCL AND GPU_SAMPLES_HAVE_VULKAN)
    add_library(mock_vulkan MODULE mock_vulkan.c)
    gpu_samples_compile_options(mock_vulkan)
    target_link_libraries(mock_vulkan PRIVATE
        OpenCL::OpenCL PkgConfig::gpu_samples_vulkan ${CMAKE_DL_LIBS})
endif()
