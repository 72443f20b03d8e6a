add_executable(example-three-calls library/three_calls.c)
target_link_libraries(example-three-calls PRIVATE tileknit)

add_executable(example-described library/described.c)
target_link_libraries(example-described PRIVATE tileknit)

add_executable(example-files library/files.c)
target_link_libraries(example-files PRIVATE tileknit-tools)

add_executable(example-ldtk-dig library/ldtk_dig.c)
target_link_libraries(example-ldtk-dig PRIVATE tileknit)

add_subdirectory(digger)
add_subdirectory(art)
