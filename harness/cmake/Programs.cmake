# Builds the whole programs: the files that are a program by themselves, with no harness.
# Such a file's opening comment gives its build command, and that says what to compile and link.

# Sets `out` to the words of the command in `file`, or to nothing if it has none.
function(gpu_samples_build_command file out)
    file(STRINGS "${file}" command LIMIT_COUNT 1 REGEX "^ \\*     (cc|nvcc) " ENCODING UTF-8)
    string(REGEX MATCHALL "[^ *\r]+" words "${command}")
    set(${out} "${words}" PARENT_SCOPE)
endfunction()

# Compiles common/NAME.c once for all the programs, as the target common_NAME. Only SOURCE_FOLDER
# differs between them, so here it is a variable, which each program defines.
function(gpu_samples_add_common name)
    set(source "${PROJECT_BINARY_DIR}/generated/${name}.c")
    file(CONFIGURE OUTPUT "${source}" CONTENT "extern const char gpu_samples_folder[];
#define SOURCE_FOLDER gpu_samples_folder
#include <${name}.c>\n")
    add_library(common_${name} OBJECT "${source}")
    target_include_directories(common_${name} PRIVATE chLib common)
    target_link_libraries(common_${name} PRIVATE ${ARGN})
    gpu_samples_compile_options(common_${name} STANDARD_C)
endfunction()

# Makes programs/FOLDER_FILE, such as 03_pitched_3d_cuda, unless it needs an API that is not built.
function(gpu_samples_add_program file)
    set(library_OpenCL OpenCL::OpenCL)
    set(library_vulkan PkgConfig::gpu_samples_vulkan)
    set(library_glut GLUT::GLUT)
    set(library_GLEW GLEW::GLEW)
    if(WIN32)
        set(library_GL OpenGL::GL)
        set(library_X11 "")
        set(library_m "")
    else()
        set(library_GL OpenGL::OpenGL OpenGL::GLX)
        set(library_X11 X11::X11)
    endif()

    gpu_samples_build_command("${file}" words)
    if(NOT words
       OR ("nvcc" IN_LIST words AND NOT GPU_SAMPLES_HAVE_CUDA)
       OR (-lOpenCL IN_LIST words AND NOT GPU_SAMPLES_HAVE_OPENCL)
       OR (-lvulkan IN_LIST words AND NOT GPU_SAMPLES_HAVE_VULKAN)
       OR (-lGL IN_LIST words AND NOT GPU_SAMPLES_HAVE_OPENGL))
        return()
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    get_filename_component(folder "${file}" DIRECTORY) # PARENT_PATH is broken in PyPI's 3.22.1
    cmake_path(GET folder FILENAME lesson)
    cmake_path(GET file STEM stem)
    set(target ${lesson}_${stem})

    add_executable(${target})
    set(left_out "")
    foreach(word IN LISTS words)
        # A -D may be meant for common's files too, so such a program compiles its own.
        if(NOT words MATCHES ";-D" AND word MATCHES "^\\.\\./\\.\\./common/(ocl|draw|window)\\.c$")
            target_link_libraries(${target} PRIVATE common_${CMAKE_MATCH_1})
        elseif(word MATCHES "\\.cu?$")
            target_sources(${target} PRIVATE "${folder}/${word}")
        elseif(word MATCHES "^-I(.*)")
            target_include_directories(${target} PRIVATE "${folder}/${CMAKE_MATCH_1}")
        elseif(word MATCHES "^-D")
            target_compile_definitions(${target} PRIVATE ${word})
        elseif(word MATCHES "^-l(.+)")
            if(DEFINED library_${CMAKE_MATCH_1})
                set(word ${library_${CMAKE_MATCH_1}})
            endif()
            target_link_libraries(${target} PRIVATE ${word})
        elseif(word STREQUAL "nvcc")
            target_link_libraries(${target} PRIVATE CUDA::cudart_static)
        elseif(NOT word MATCHES "^(cc|-arch=native)$") # the build chooses the architectures
            string(APPEND left_out " ${word}")
        endif()
    endforeach()
    if(left_out)
        message(WARNING "programs/${target} is built without these words of the command in "
                        "${file}:${left_out}\nOnly source files, -I, -D and -l are taken from it.")
    endif()
    gpu_samples_compile_options(${target} STANDARD_C)
    # It then finds its kernels and shaders, whichever folder it is run from.
    target_compile_definitions(${target} PRIVATE "SOURCE_FOLDER=\"${folder}\"")
    set(definition "${PROJECT_BINARY_DIR}/generated/${target}.c")
    file(CONFIGURE OUTPUT "${definition}" CONTENT "const char gpu_samples_folder[] = SOURCE_FOLDER;\n")
    target_sources(${target} PRIVATE "${definition}")
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/programs")
    add_dependencies(programs ${target})
endfunction()

if(GPU_SAMPLES_HAVE_OPENCL)
    gpu_samples_add_common(ocl OpenCL::OpenCL)
endif()
if(GPU_SAMPLES_HAVE_OPENGL)
    gpu_samples_add_common(draw GLEW::GLEW)
    gpu_samples_add_common(window GLEW::GLEW GLUT::GLUT $<TARGET_NAME_IF_EXISTS:X11::X11>)
endif()

add_custom_target(programs)
file(GLOB candidates CONFIGURE_DEPENDS samples/*/*.c samples/*/*.cu course/*/*.c course/*/*.cu)
foreach(candidate IN LISTS candidates)
    gpu_samples_add_program("${candidate}")
endforeach()
