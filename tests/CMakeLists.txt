pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)
add_compile_options($<$<C_COMPILER_ID:GNU,Clang>:-O1>)

add_library(test-support STATIC core/support.c core/worlds.c core/model_map.c)
target_link_libraries(test-support PUBLIC tileknit PkgConfig::cmocka Threads::Threads)

add_custom_target(core-tests)
file(GLOB core_tests CONFIGURE_DEPENDS core/test_*.c)
foreach(source ${core_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test-support)
    add_test(NAME core/${name} COMMAND ${name})
    add_dependencies(core-tests ${name})
endforeach()
target_include_directories(test_mesh PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_collision PRIVATE m)

target_sources(test_walking PRIVATE ${PROJECT_SOURCE_DIR}/examples/digger/player.c)
target_include_directories(test_walking PRIVATE ${PROJECT_SOURCE_DIR}/examples/digger)
target_link_libraries(test_walking PRIVATE m)

target_sources(test_world PRIVATE core/world_rules.c)
target_link_libraries(test_world PRIVATE tileknit-tools)

file(GLOB call_sources CONFIGURE_DEPENDS fuzz/calls*.c)
add_library(test-calls STATIC ${call_sources})
target_link_libraries(test-calls PUBLIC tileknit)
target_link_libraries(test_calls PRIVATE test-calls)

add_executable(check_kernels kernels/check_kernels.c)
target_include_directories(check_kernels PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(check_kernels PRIVATE tileknit)

add_executable(print_quads cli/print_quads.c)
target_link_libraries(print_quads PRIVATE tileknit-tools)
add_executable(tileknit-in-locale ../cli/main.c cli/host_locale.c)
target_link_libraries(tileknit-in-locale PRIVATE tileknit-commands)
add_executable(replay fuzz/replay.c fuzz/readers.c)
target_link_libraries(replay PRIVATE test-calls tileknit-tools)
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz fuzz/readers.c)
    target_link_libraries(fuzz PRIVATE test-calls tileknit-tools -fsanitize=fuzzer)
endif()

# The command's tests read its files with Pillow, so that no expected pixel comes from our own
# decoder. The system's Python is tried first, since that is where its packages go.
foreach(candidate /usr/bin/python3 python3)
    execute_process(COMMAND ${candidate} -c "import PIL, jsonschema" RESULT_VARIABLE failed
                    OUTPUT_QUIET ERROR_QUIET)
    if(failed EQUAL 0 AND NOT python)
        set(python ${candidate})
    endif()
endforeach()
if(NOT python)
    message(FATAL_ERROR "The tests need Python 3 with Pillow and jsonschema; run scripts/setup test")
endif()

add_subdirectory(portable)

# These run once, in the build that makes the page.
if(NOT TILEKNIT_PAGE)
    foreach(name package editor)
        if(TARGET tileknit-package AND has_editor)
            add_test(NAME web/${name} COMMAND ${TILEKNIT_NODE} ${web}/tests/${name}.test.js)
        else()
            add_test(NAME web/${name} COMMAND sh -c "exit 77")
        endif()
        set_tests_properties(web/${name} PROPERTIES
            ENVIRONMENT TILEKNIT_BUILD=${PROJECT_BINARY_DIR} SKIP_RETURN_CODE 77 TIMEOUT 600)
    endforeach()
endif()

function(add_command_test name script)
    add_test(NAME cli/${name} COMMAND ${python} -B ${script} ${ARGN})
    set_tests_properties(cli/${name} PROPERTIES
        ENVIRONMENT TILEKNIT_BUILD=${PROJECT_BINARY_DIR} SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

# To keep it short, `make test` runs each of the command's tests once, under the sanitizers unless
# it is one of these. They are slow there, or test what is installed. The longest come first.
set(as_shipped install platforms release headers grids synth cubes templates examples meshes tiled_grids grid_features
    shipping convert ldtk_corpus godot_files ldtk_writing kernels collision identify tiled_corpus
    real_sheets terraria rpgmaker layout_templates between_editors world_corpus bindings
    bindings_csharp bindings_lua docs locale limits)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${cli_tests})
    get_filename_component(name ${script} NAME_WE)
    add_command_test(${name} ${script})
    string(REPLACE test_ "" subject ${name})
    list(FIND as_shipped ${subject} rank)
    if(rank EQUAL -1)
        set_tests_properties(cli/${name} PROPERTIES LABELS sanitized)
    else()
        math(EXPR cost "100 - ${rank}")
        set_tests_properties(cli/${name} PROPERTIES LABELS shipped COST ${cost})
    endif()
endforeach()

add_command_test(test_synth_briefly ${CMAKE_CURRENT_SOURCE_DIR}/cli/test_synth.py
    Files Samples.test_a_sample_with_one_side_is_turned Textures.test_any_other_is_grown)
set_tests_properties(cli/test_synth_briefly PROPERTIES LABELS sanitized)
