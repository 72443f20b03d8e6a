add_executable(hashes hashes.c digest.c scenes.c steps.c threads.c)
target_link_libraries(hashes PRIVATE tileknit Threads::Threads)
add_executable(shipped ../release/shipped.c digest.c)
target_link_libraries(shipped PRIVATE tileknit)
set_target_properties(hashes shipped PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_custom_target(platforms
    COMMAND ${CMAKE_COMMAND} -E env TILEKNIT_PLATFORMS=all TILEKNIT_BUILD=${PROJECT_BINARY_DIR}
            ${python} -B ${PROJECT_SOURCE_DIR}/tests/cli/test_platforms.py --verbose
    USES_TERMINAL VERBATIM)
add_dependencies(platforms hashes tileknit-cli)
