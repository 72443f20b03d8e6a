cmake_minimum_required(VERSION 3.21)

file(STRINGS include/tileknit/base.h version_line REGEX "define TKN_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(tileknit VERSION ${version} LANGUAGES C
    DESCRIPTION "Autotiling engine: you paint terrain, and it chooses the tiles")

option(TILEKNIT_TOOLS "Build the tools library, the command and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(TILEKNIT_TESTS "Build the tests" OFF)
option(TILEKNIT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TILEKNIT_WERROR "Treat warnings as errors" OFF)
include(CMakeDependentOption)
cmake_dependent_option(TILEKNIT_INSTALL "Build what `cmake --install` installs"
    ${PROJECT_IS_TOP_LEVEL} "NOT TILEKNIT_SANITIZE" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()

include(cmake/exact_math.cmake)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2)
    # Otherwise GCC does not inline global functions in position-independent code.
    add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    if(TILEKNIT_WERROR)
        add_compile_options(-Werror)
    endif()
    if(TILEKNIT_SANITIZE)
        add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1 -O1)
        # Clang objects to adding 0 to a null pointer, which is how loops find an empty list's end.
        add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
        add_link_options(-fsanitize=address,undefined)
        # The tests start the command thousands of times, and this way it starts sooner.
        add_link_options("$<$<C_COMPILER_ID:GNU>:-no-pie;-static-libasan;-static-libubsan>")
    endif()
endif()

file(GLOB_RECURSE tools_sources CONFIGURE_DEPENDS src/art/*.c src/formats/*.c)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM core_sources ${tools_sources})

# What a game links: the C library is its only dependency.
set(layouts ${PROJECT_SOURCE_DIR}/src/rules/layouts)
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/terraria.inc
    COMMAND ${CMAKE_COMMAND} -DINPUT=${layouts}/terraria.json -DOUTPUT=${generated}/terraria.inc
            -P ${layouts}/embed_rules.cmake
    DEPENDS ${layouts}/terraria.json ${layouts}/embed_rules.cmake)
add_library(tileknit STATIC ${core_sources} ${generated}/terraria.inc)
add_library(tileknit::tileknit ALIAS tileknit)
target_include_directories(tileknit PUBLIC include PRIVATE src ${generated})
set_target_properties(tileknit PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(PROJECT_IS_TOP_LEVEL)
    add_custom_target(amalgamation
        COMMAND ${CMAKE_COMMAND} "-DSOURCES=${core_sources}" -DROOT=${PROJECT_SOURCE_DIR}
                -DGENERATED=${generated} -DOUTPUT=${PROJECT_BINARY_DIR}/amalgamation
                -P ${PROJECT_SOURCE_DIR}/cmake/amalgamate.cmake
        VERBATIM)
    add_dependencies(amalgamation tileknit)
endif()

if(TILEKNIT_INSTALL)
    include(cmake/install.cmake)
    tileknit_install_core()
endif()

if(NOT TILEKNIT_TOOLS)
    return()
endif()

# What the tools library needs: pkg-config's modules, and libraries that have none. The installed
# package files are written from these two lists.
set(tools_modules spng json-c libxml-2.0 zlib libzstd)
set(tools_libraries csv m)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/tileknit-dependencies.cmake)
tileknit_find_dependencies("${tools_modules}" "${tools_libraries}" missing)
if(missing)
    message(FATAL_ERROR "The tools need ${missing}; run scripts/setup build")
endif()
pkg_check_modules(command REQUIRED IMPORTED_TARGET popt json-c)
add_compile_definitions(_XOPEN_SOURCE=700)

file(GLOB built_in_files CONFIGURE_DEPENDS examples/world/*.json examples/world/*.png)
set(embed_files ${PROJECT_SOURCE_DIR}/src/formats/io/embed_files.cmake)
add_custom_command(OUTPUT ${generated}/built_in.inc
    COMMAND ${CMAKE_COMMAND} "-DINPUTS=${built_in_files}" -DOUTPUT=${generated}/built_in.inc
            -P ${embed_files}
    DEPENDS ${built_in_files} ${embed_files}
    VERBATIM)
add_library(tileknit-tools STATIC ${tools_sources} ${generated}/built_in.inc)
if(TILEKNIT_SANITIZE)
    # The tests spend less time in this code than optimising it would take.
    file(GLOB_RECURSE cold_sources src/formats/*.c src/rules/inspect/*.c src/art/convert/*.c
         cli/*.c bench/*.c)
    set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -O0)
endif()
add_library(tileknit::tools ALIAS tileknit-tools)
target_include_directories(tileknit-tools PRIVATE src ${generated})
target_link_libraries(tileknit-tools PUBLIC tileknit PRIVATE tileknit::dependencies)
set_target_properties(tileknit-tools PROPERTIES POSITION_INDEPENDENT_CODE ON)

# All but main(), so that the manual's generator can read the same tables.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(tileknit-commands STATIC ${cli_sources})
target_include_directories(tileknit-commands INTERFACE cli)
target_link_libraries(tileknit-commands PUBLIC tileknit-tools PkgConfig::command Threads::Threads m)

include(cmake/web.cmake)

add_executable(tileknit-cli cli/main.c)
set_target_properties(tileknit-cli PROPERTIES OUTPUT_NAME tileknit)
target_link_libraries(tileknit-cli PRIVATE tileknit-commands)

if(TILEKNIT_INSTALL)
    tileknit_install_tools()
    tileknit_install_command()
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(tileknit-bench ${bench_sources})
target_link_libraries(tileknit-bench PRIVATE tileknit-tools tileknit::dependencies Threads::Threads)
target_compile_definitions(tileknit-bench PRIVATE BENCH_COMMAND="$<TARGET_FILE:tileknit-cli>"
    BENCH_SHEET="${PROJECT_SOURCE_DIR}/examples/island/grass.png")
add_dependencies(tileknit-bench tileknit-cli)
# The textbook loop stands for what a game would write and build itself.
file(GLOB textbook_sources CONFIGURE_DEPENDS bench/textbook*.c)
set_source_files_properties(${textbook_sources} PROPERTIES COMPILE_OPTIONS -O2)

add_subdirectory(examples)

if(TILEKNIT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
