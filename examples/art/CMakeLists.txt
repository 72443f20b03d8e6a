pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

file(GLOB art_sources CONFIGURE_DEPENDS *.c)
add_executable(draw-art ${art_sources})
target_compile_options(draw-art PRIVATE $<$<BOOL:${TILEKNIT_SANITIZE}>:-O0>)
target_link_libraries(draw-art PRIVATE PkgConfig::spng m)
