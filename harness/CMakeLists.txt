# The harness, as libraries. Each takes in the files of common/ that it builds on.
# This file is read a second time for the emulator: see cmake/Emulated.cmake.
set(common "${CMAKE_CURRENT_SOURCE_DIR}/../common")
foreach(part common photo gl)
    set(${part}_library gpu_samples_${part}${gpu_samples_variant})
endforeach()

function(harness_library target)
    add_library(${target} STATIC)
    foreach(folder IN LISTS ARGN)
        gpu_samples_add_sources(${target} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
        target_include_directories(${target} PUBLIC ${folder})
    endforeach()
    gpu_samples_compile_options(${target})
endfunction()

# What touches no GPU library, so that gpu-smoke starts even where those are missing.
find_package(Threads REQUIRED)
configure_file(cmake/build_info.h.in generated/build_info.h)
if(NOT gpu_samples_variant)
    harness_library(gpu_samples_base options verdict files)
    target_include_directories(gpu_samples_base
        PUBLIC "${common}" sample "${CMAKE_CURRENT_BINARY_DIR}/generated")
    target_link_libraries(gpu_samples_base PUBLIC PkgConfig::jansson m
        PRIVATE PkgConfig::popt Threads::Threads)
endif()

# What every sample links.
harness_library(${common_library} sample device diagnosis limits memory check sampler bench pictures
    compat)
target_link_libraries(${common_library} PUBLIC gpu_samples_base gpu_samples::chlib PNG::PNG
    $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C> ${CMAKE_DL_LIBS})
target_compile_options(${common_library} PUBLIC
    "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/diagnosis/ch_report.h\""
    "$<$<COMPILE_LANGUAGE:C>:SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/files/embedded_file.h\">")
if(gpu_samples_variant)
    target_include_directories(${common_library} BEFORE PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/generated")
    target_link_libraries(${common_library} PUBLIC cpucc)
    set_property(TARGET ${common_library} PROPERTY GPU_SAMPLES_CPUCC_OPTIONS
                 -include "${CMAKE_CURRENT_SOURCE_DIR}/diagnosis/ch_report.h")
elseif(GPU_SAMPLES_HAVE_CUDA)
    target_link_libraries(${common_library} PUBLIC CUDA::cudart_static)
endif()
if(GPU_SAMPLES_HAVE_OPENCL)
    target_sources(${common_library} PRIVATE "${common}/ocl.c")
    target_link_libraries(${common_library} PUBLIC OpenCL::OpenCL)
    target_compile_definitions(${common_library} PUBLIC CL_TARGET_OPENCL_VERSION=120)
endif()

target_include_directories(${common_library} PUBLIC vulkan)
if(GPU_SAMPLES_HAVE_VULKAN) # only its headers: see vulkan_trial.h
    gpu_samples_add_sources(${common_library} "${CMAKE_CURRENT_SOURCE_DIR}/vulkan")
    target_include_directories(${common_library} SYSTEM PRIVATE ${gpu_samples_vulkan_INCLUDE_DIRS})
endif()

# What a sample that calls Vulkan links too. It chooses its own version of OpenCL.
if(GPU_SAMPLES_HAVE_VULKAN AND NOT gpu_samples_variant)
    add_library(gpu_samples::vulkan INTERFACE IMPORTED GLOBAL)
    target_link_libraries(gpu_samples::vulkan INTERFACE PkgConfig::gpu_samples_vulkan)
    target_compile_options(gpu_samples::vulkan INTERFACE -UCL_TARGET_OPENCL_VERSION)
endif()

# What a sample that reads photos links too.
pkg_check_modules(gpu_samples_photo_needs QUIET IMPORTED_TARGET GLOBAL libturbojpeg libexif stb)
if(gpu_samples_photo_needs_FOUND)
    harness_library(${photo_library} photo)
    target_link_libraries(${photo_library}
        PUBLIC ${common_library} PRIVATE PkgConfig::gpu_samples_photo_needs)
endif()

# What a sample that draws links too.
if(GPU_SAMPLES_HAVE_OPENGL)
    harness_library(${gl_library} frames sharing compat/opengl)
    target_sources(${gl_library} PRIVATE "${common}/window.c" "${common}/draw.c")
    target_link_libraries(${gl_library}
        PUBLIC ${common_library} GLEW::GLEW OpenGL::OpenGL
        PRIVATE OpenGL::EGL OpenGL::GLX GLUT::GLUT X11::X11)
endif()
