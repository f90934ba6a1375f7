# add_sample([NAME] [OPENGL | OPENGL_IF_FOUND] [VULKAN] [PHOTO] [EMULATED] [PACKAGES module:debian-package...])
#
# Builds the calling folder into one program, named NAME or else after the folder.
#   *.c           compiled; a name with the word cuda, opencl or gl in it, only when that API is
#   *.cu          compiled when CUDA is
#   *.cl, *.glsl  embedded: "embedded.h" declares kernel.cl as the string kernel_cl
# If it has harness/main.c, the files of harness/ are built too. Then a .cu file that another one
# includes is not compiled again, and the string lesson_cl holds all the .cl files, kernel.cl first.
# OPENGL, VULKAN: the sample needs that. PHOTO: it reads pictures through photo.h. PACKAGES: pkg-config
# modules that it needs. Without what it needs it is left out, and the summary says why.
# EMULATED: its CUDA half runs on the emulator, so the twin that does that is built by default.

# With STANDARD_C after the target, the C library hides its POSIX and GNU functions.
function(gpu_samples_compile_options target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_EXTENSIONS OFF LINKER_LANGUAGE C
        CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY None CUDA_ARCHITECTURES "${GPU_SAMPLES_ARCHITECTURES}")
    if(GPU_SAMPLES_WERROR)
        target_compile_options(${target} PRIVATE
            $<IF:$<COMPILE_LANGUAGE:CUDA>,-Werror=all-warnings,$<IF:$<BOOL:${MSVC}>,/WX,-Werror>>)
    endif()
    if(MSVC) # it takes {.field = value} in a .cu file only as C++20
        set_target_properties(${target} PROPERTIES CUDA_STANDARD 20)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    # The references repeat the kernels' arithmetic bit for bit, so only fma() may fuse.
    set(c_options -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        -Wno-sign-conversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
        $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
    if(MINGW) # its own isnan() trips this
        list(APPEND c_options -Wno-float-conversion)
    endif()
    if(NOT TARGET OpenMP::OpenMP_C)
        list(APPEND c_options -Wno-unknown-pragmas)
    endif()
    if(NOT STANDARD_C IN_LIST ARGN)
        target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
    endif()
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:C>:${c_options}>"
        "$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
endfunction()

# Adds the C and CUDA files of a folder to a target, by the rules above, less those named after it.
function(gpu_samples_add_sources target folder)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.c" "${folder}/*.cu")
    list(REMOVE_ITEM sources "" ${ARGN})
    if(NOT GPU_SAMPLES_HAVE_CUDA)
        list(FILTER sources EXCLUDE REGEX "(^|_)cuda[_.]|\\.cu$")
    endif()
    if(NOT GPU_SAMPLES_HAVE_OPENCL)
        list(FILTER sources EXCLUDE REGEX "(^|_)opencl[_.]")
    endif()
    if(NOT GPU_SAMPLES_HAVE_OPENGL)
        list(FILTER sources EXCLUDE REGEX "(^|_)gl[_.]")
    endif()
    list(TRANSFORM sources PREPEND "${folder}/")
    if(gpu_samples_variant) # cpucc is not one of CMake's compilers: see Emulated.cmake
        foreach(source IN LISTS sources)
            get_source_file_property(is_left_out "${source}" HEADER_FILE_ONLY)
            if(source MATCHES "\\.cu$" AND NOT is_left_out)
                set_property(TARGET ${target} APPEND PROPERTY GPU_SAMPLES_CUDA_FILES "${source}")
            endif()
        endforeach()
        list(FILTER sources EXCLUDE REGEX "\\.cu$")
    endif()
    target_sources(${target} PRIVATE ${sources})
endfunction()

# Compiles the text of the files after `name` into the target, as a string of that name.
function(gpu_samples_embed target name)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded${gpu_samples_variant}/${name}.c")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
    add_custom_command(OUTPUT "${output}" DEPENDS ${ARGN} "${script}" VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DINPUT=${ARGN}" "-DOUTPUT=${output}" -DNAME=${name} -P "${script}")
    target_sources(${target} PRIVATE "${output}")
    set(declarations "${declarations}extern const char ${name}[];\n" PARENT_SCOPE)
endfunction()

# Adds the files of the calling folder to a target.
function(gpu_samples_add_folder target)
    set(here "${CMAKE_CURRENT_SOURCE_DIR}")
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/embedded${gpu_samples_variant}")
    set(declarations "")
    set(included "")
    file(GLOB texts CONFIGURE_DEPENDS *.cl *.glsl)

    if(EXISTS "${here}/harness/main.c" AND NOT EXISTS "${here}/main.c")
        gpu_samples_add_sources(${target} "${here}/harness")
        target_include_directories(${target} PRIVATE "${here}")
        file(GLOB cuda_files *.cu)
        foreach(file IN LISTS cuda_files)
            file(STRINGS "${file}" lines REGEX "^#include \"[a-z_]+\\.cu\"")
            string(REGEX MATCHALL "[a-z_]+\\.cu" names "${lines}")
            list(APPEND included ${names})
        endforeach()
        file(GLOB first CONFIGURE_DEPENDS kernel.cl)
        file(GLOB rest CONFIGURE_DEPENDS *.cl)
        file(GLOB last CONFIGURE_DEPENDS harness/*.cl)
        list(REMOVE_ITEM rest "" ${first})
        gpu_samples_embed(${target} lesson_cl ${first} ${rest} ${last})
        list(FILTER texts EXCLUDE REGEX "\\.cl$")
    endif()
    gpu_samples_add_sources(${target} "${here}" ${included})

    set(table "")
    foreach(text IN LISTS texts)
        cmake_path(GET text FILENAME file_name)
        string(MAKE_C_IDENTIFIER "${file_name}" name)
        gpu_samples_embed(${target} ${name} "${text}")
        string(APPEND table "\"${file_name}\", ${name}, ")
    endforeach()
    file(CONFIGURE OUTPUT "${generated}/embedded.h" CONTENT "${declarations}")
    if(table)
        file(CONFIGURE OUTPUT "${generated}/table.c" CONTENT
             "${declarations}const char *const embedded_files[] = {${table}0};\n")
        target_sources(${target} PRIVATE "${generated}/table.c")
    endif()
    target_include_directories(${target} PRIVATE "${generated}")
    gpu_samples_compile_options(${target})
endfunction()

function(add_sample)
    cmake_parse_arguments(PARSE_ARGV 0 arg "EMULATED;PHOTO;OPENGL;OPENGL_IF_FOUND;VULKAN" "" PACKAGES)
    set(name ${arg_UNPARSED_ARGUMENTS})
    if(NOT name)
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    endif()

    set(missing "")
    set(libraries gpu_samples_common)
    if(arg_OPENGL AND NOT GPU_SAMPLES_HAVE_OPENGL)
        set(missing OpenGL)
    elseif((arg_OPENGL OR arg_OPENGL_IF_FOUND) AND GPU_SAMPLES_HAVE_OPENGL)
        set(libraries gpu_samples_gl)
    endif()
    if(arg_VULKAN)
        gpu_samples_need(GPU_SAMPLES_HAVE_VULKAN libvulkan-dev)
        list(APPEND libraries gpu_samples::vulkan)
    endif()
    if(arg_PHOTO)
        list(APPEND arg_PACKAGES libturbojpeg:libturbojpeg0-dev libexif:libexif-dev stb:libstb-dev)
        list(APPEND libraries gpu_samples_photo)
    endif()
    foreach(package IN LISTS arg_PACKAGES)
        string(REGEX REPLACE ":.*" "" module ${package})
        string(REGEX REPLACE ".*:" "" debian_name ${package})
        find_package(PkgConfig QUIET)
        pkg_check_modules(${module} QUIET IMPORTED_TARGET ${module})
        gpu_samples_need(${module}_FOUND ${debian_name})
        list(APPEND libraries PkgConfig::${module})
    endforeach()
    if(missing)
        gpu_samples_summary(${name} "no: needs ${missing}")
        set_property(GLOBAL APPEND PROPERTY GPU_SAMPLES_LEFT_OUT ${name})
        set_property(GLOBAL PROPERTY GPU_SAMPLES_NEEDS_${name} "${missing}")
        return()
    endif()

    add_executable(${name})
    gpu_samples_add_folder(${name})
    target_compile_definitions(${name} PRIVATE SAMPLE_NAME="${name}")
    target_link_libraries(${name} PRIVATE ${libraries})
    set_target_properties(${name} PROPERTIES GPU_SAMPLES_OPENGL ${arg_OPENGL})
    set_property(GLOBAL APPEND PROPERTY GPU_SAMPLES_BUILT ${name})
    gpu_samples_summary(${name} yes)
    if(GPU_SAMPLES_HAVE_EMULATOR)
        gpu_samples_add_twins(${name} "${libraries}")
    endif()
    if(GPU_SAMPLES_HAVE_EMULATOR AND arg_EMULATED)
        set_target_properties(${name}_emulate PROPERTIES EXCLUDE_FROM_ALL OFF)
        set_property(GLOBAL APPEND PROPERTY GPU_SAMPLES_EMULATED ${name}_emulate)
    endif()
endfunction()
