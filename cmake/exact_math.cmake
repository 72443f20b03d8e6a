# Tiles and meshes must be the same on every platform, so these override whatever a project that
# embeds us asks of floating point. amalgamation_start.h does the same for the two files.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-fno-fast-math -ffp-contract=off)
    include(CheckSymbolExists)
    set(CMAKE_REQUIRED_QUIET ON)
    check_symbol_exists(__i386__ "" TILEKNIT_HAS_X87)
    if(TILEKNIT_HAS_X87)
        add_compile_options(-msse2 -mfpmath=sse)
    endif()
endif()
