# CPack runs this on the tree that it is about to pack. It copies the libraries that the programs
# link into an archive, which then needs only the C and C++ runtimes. A .deb names them instead.
if(CPACK_GENERATOR MATCHES "^(DEB|RPM)$")
    return()
endif()

# Every system has these, and its drivers need its own.
set(runtimes "^(ld-.*|lib(c|m|dl|rt|pthread|stdc\\+\\+|gcc_s))\\.so")
# A driver may load these too, so they must not hide the system's. See harness/smoke/fallback.c.
set(fallbacks "^lib(OpenCL|OpenGL|GL|EGL|GLX|GLdispatch|vulkan|X.*|xcb.*|bsd|md|z)\\.so")

set(bundle "${CPACK_TEMPORARY_DIRECTORY}/${CPACK_GPU_SAMPLES_BUNDLE}")
file(GLOB programs "${CPACK_TEMPORARY_DIRECTORY}/${CPACK_GPU_SAMPLES_BIN}/*")
list(FILTER programs EXCLUDE REGEX "/(cpucc|gpu-samples)$") # scripts; the samples' twins link nothing more
execute_process(COMMAND ldd ${programs} OUTPUT_VARIABLE found COMMAND_ERROR_IS_FATAL ANY)
if(found MATCHES "([^\t ]+) => not found")
    message(FATAL_ERROR "The archive needs ${CMAKE_MATCH_1}, and ldd does not find it")
endif()
string(REGEX MATCHALL "[^\t /]+ => /[^\n]+ \\(" libraries "${found}")
list(REMOVE_DUPLICATES libraries)

# A library's licence goes with it, where the system's packages say which that is.
function(copy_licence name)
    execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:, ]+" package "${owner}")
    if(package AND EXISTS "/usr/share/doc/${package}/copyright")
        file(MAKE_DIRECTORY "${bundle}/licences")
        file(COPY_FILE "/usr/share/doc/${package}/copyright" "${bundle}/licences/${package}")
    endif()
endfunction()

foreach(library IN LISTS libraries)
    string(REGEX MATCH "^([^ ]+) => (.*) \\($" ignored "${library}")
    set(name "${CMAKE_MATCH_1}")
    set(path "${CMAKE_MATCH_2}")
    set(folder "${bundle}")
    if(name MATCHES "${runtimes}")
        continue()
    elseif(name MATCHES "${fallbacks}")
        set(folder "${bundle}/fallback/${name}")
    endif()
    file(MAKE_DIRECTORY "${folder}")
    file(COPY_FILE "${path}" "${folder}/${name}")
    copy_licence("${name}")
endforeach()
