# The core as WebAssembly, the JavaScript package, and the editor. Where a tool for them is missing
# the rest is still built, and `tileknit edit` names it.
option(TILEKNIT_WEB "Build the editor and the JavaScript package, if their tools are here" ON)
set(TILEKNIT_PAGE "" CACHE FILEPATH "Another build's web/page.c, to use instead of making one")

set(web ${PROJECT_SOURCE_DIR}/web)
set(web_built ${PROJECT_BINARY_DIR}/web)
set(page ${web_built}/page.c)
file(GLOB shim_sources CONFIGURE_DEPENDS ${web}/wasm/*.c)
file(MAKE_DIRECTORY ${web_built})

find_program(TILEKNIT_WASM_CC clang)
find_program(TILEKNIT_NODE NAMES node nodejs)
set(TILEKNIT_WASM_FLAGS "" CACHE STRING "More flags for that clang, such as --sysroot=FOLDER")
separate_arguments(wasm_flags NATIVE_COMMAND "${TILEKNIT_WASM_FLAGS}")
set(wasm_cc ${TILEKNIT_WASM_CC} --target=wasm32-wasi ${wasm_flags})
pkg_check_modules(server QUIET IMPORTED_TARGET libmicrohttpd>=0.9.74 zlib)

set(lacks "")
if(NOT TILEKNIT_WEB)
    list(APPEND lacks "-DTILEKNIT_WEB=ON")
elseif(TILEKNIT_PAGE)
    set(page ${TILEKNIT_PAGE})
    if(NOT EXISTS ${page})
        list(APPEND lacks ${page})
    endif()
else()
    file(WRITE ${web_built}/probe.c "#include <stdlib.h>\nint main(void) { return !malloc(1); }\n")
    execute_process(COMMAND ${wasm_cc} probe.c -o probe.wasm WORKING_DIRECTORY ${web_built}
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(NOT failed EQUAL 0)
        list(APPEND lacks "clang, lld and wasi-libc for WebAssembly")
    endif()
    if(NOT TILEKNIT_NODE OR NOT EXISTS ${web}/node_modules/esbuild)
        list(APPEND lacks "Node.js and the npm packages of web/")
    endif()
    set(makes_page ON)
endif()

if(makes_page AND NOT lacks)
    # Only the solver has vector code, so the two builds share the rest.
    foreach(source IN LISTS core_sources shim_sources)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${name} stem)
        foreach(variant plain simd)
            if(variant STREQUAL plain OR name MATCHES "^src/solve/")
                set(object ${web_built}/${stem}.${variant}.o)
                add_custom_command(OUTPUT ${object}
                    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${wasm_cc} -std=c11 -ffp-contract=off
                            "$<IF:$<BOOL:$<FILTER:${name},INCLUDE,^src/(solve|draw|map)/>>,-O2,-Os>"
                            "$<$<STREQUAL:${variant},simd>:-msimd128>" -Wall -Wextra -Wconversion
                            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I${generated}
                            -MD -MF ${object}.d -c ${source} -o ${object}
                    DEPENDS ${source} ${generated}/terraria.inc
                    DEPFILE ${object}.d
                    COMMAND_EXPAND_LISTS VERBATIM)
            endif()
            list(APPEND ${variant}_objects ${object})
        endforeach()
    endforeach()
    foreach(variant plain simd)
        add_custom_command(OUTPUT ${web_built}/${variant}.wasm
            COMMAND ${wasm_cc} -mexec-model=reactor -Wl,--strip-all,--stack-first
                    -Wl,-z,stack-size=1048576 ${${variant}_objects} -o ${web_built}/${variant}.wasm
            DEPENDS ${${variant}_objects}
            VERBATIM)
        list(APPEND modules ${web_built}/${variant}.wasm)
        # The tests link the core's part of it to programs of their own.
        set(core_objects ${${variant}_objects})
        list(FILTER core_objects INCLUDE REGEX "/src_[^/]*$")
        list(JOIN core_objects "\n" core_objects)
        file(WRITE ${web_built}/${variant}.objects "${core_objects}")
    endforeach()

    file(GLOB_RECURSE package_sources CONFIGURE_DEPENDS ${web}/package/*)
    file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS
         ${web}/editor/* ${PROJECT_SOURCE_DIR}/examples/island/island.*)
    add_custom_command(OUTPUT ${page}
        COMMAND ${TILEKNIT_NODE} ${web}/build.js page ${web_built} ${page}
        DEPENDS ${modules} ${web}/build.js ${package_sources} ${editor_sources}
        VERBATIM)
    add_custom_target(tileknit-page DEPENDS ${page})
    add_dependencies(tileknit-page tileknit)

    # `npm pack` in this folder makes the tarball.
    add_custom_command(OUTPUT ${web_built}/package/package.json
        COMMAND ${TILEKNIT_NODE} ${web}/build.js package ${web_built} ${web_built}/package
                ${PROJECT_VERSION}
        DEPENDS ${modules} ${web}/build.js ${package_sources} ${PROJECT_SOURCE_DIR}/docs/javascript.md
        VERBATIM)
    add_custom_target(tileknit-package ALL DEPENDS ${web_built}/package/package.json)
    add_dependencies(tileknit-package tileknit-page)
endif()

# Never built: it gives clang-tidy the shim's flags.
add_library(tileknit-shim OBJECT EXCLUDE_FROM_ALL ${shim_sources})
target_link_libraries(tileknit-shim PRIVATE tileknit)

if(NOT server_FOUND)
    list(APPEND lacks "libmicrohttpd")
endif()
if(lacks)
    list(JOIN lacks ", and " lacks)
    message(STATUS "tileknit: the editor is left out, for want of ${lacks}")
    set_source_files_properties(cli/edit.c PROPERTIES
        COMPILE_DEFINITIONS "TILEKNIT_EDITOR_LACKS=\"${lacks}\"")
else()
    file(GLOB server_sources CONFIGURE_DEPENDS cli/edit/*.c)
    target_sources(tileknit-commands PRIVATE ${server_sources} ${page})
    target_include_directories(tileknit-commands PRIVATE cli)
    target_link_libraries(tileknit-commands PUBLIC PkgConfig::server)
    if(TARGET tileknit-page)
        add_dependencies(tileknit-commands tileknit-page)
    endif()
    set(has_editor ON)
endif()
