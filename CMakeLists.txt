cmake_minimum_required(VERSION 3.21)
project(tileknit VERSION 0.1.0 LANGUAGES C)

option(TILEKNIT_TOOLS "Build the tools library, the command and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(TILEKNIT_TESTS "Build the tests" OFF)
option(TILEKNIT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TILEKNIT_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -ffp-contract=off)
    if(TILEKNIT_WERROR)
        add_compile_options(-Werror)
    endif()
    if(TILEKNIT_SANITIZE)
        add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g -O1)
        add_link_options(-fsanitize=address,undefined)
    endif()
endif()

# What a game links: the C library is its only dependency.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/base/*.c src/grid/*.c src/rules/*.c src/solve/*.c
    src/map/*.c)
set(layouts ${PROJECT_SOURCE_DIR}/src/rules/layouts)
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/terraria.inc
    COMMAND ${CMAKE_COMMAND} -DINPUT=${layouts}/terraria.json -DOUTPUT=${generated}/terraria.inc
            -P ${layouts}/embed_rules.cmake
    DEPENDS ${layouts}/terraria.json ${layouts}/embed_rules.cmake)
add_library(tileknit ${core_sources} ${generated}/terraria.inc)
add_library(tileknit::tileknit ALIAS tileknit)
target_include_directories(tileknit PUBLIC include PRIVATE src ${generated})

if(NOT TILEKNIT_TOOLS)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(formats REQUIRED IMPORTED_TARGET spng json-c libxml-2.0)
pkg_check_modules(command REQUIRED IMPORTED_TARGET popt json-c)
find_library(csv_library csv REQUIRED)
add_compile_definitions(_XOPEN_SOURCE=700)

file(GLOB_RECURSE tools_sources CONFIGURE_DEPENDS src/art/*.c src/formats/*.c)
add_library(tileknit-tools ${tools_sources})
add_library(tileknit::tools ALIAS tileknit-tools)
target_include_directories(tileknit-tools PRIVATE src)
target_link_libraries(tileknit-tools PUBLIC tileknit PRIVATE PkgConfig::formats ${csv_library})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(tileknit-cli ${cli_sources})
set_target_properties(tileknit-cli PROPERTIES OUTPUT_NAME tileknit)
target_link_libraries(tileknit-cli PRIVATE tileknit-tools PkgConfig::command)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(tileknit-bench ${bench_sources})
target_link_libraries(tileknit-bench PRIVATE tileknit)
# The textbook loop stands for what a game would write and build itself.
set_source_files_properties(bench/textbook.c PROPERTIES COMPILE_OPTIONS -O2)

add_subdirectory(examples)

if(TILEKNIT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
