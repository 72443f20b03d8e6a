pkg_check_modules(sdl QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_image)
if(NOT sdl_FOUND)
    return()
endif()

set(rules ${PROJECT_SOURCE_DIR}/examples/cavern/cavern.knit.json)
add_custom_command(OUTPUT cavern.h
    COMMAND tileknit-cli pack ${rules} -o cavern.h --quiet
    DEPENDS tileknit-cli ${rules})
add_custom_target(digger-rules DEPENDS cavern.h)

add_executable(digger digger.c land.c player.c)
add_dependencies(digger digger-rules)
target_include_directories(digger PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(digger PRIVATE tileknit PkgConfig::sdl m)
