# What `cmake --install` installs.
#
# Inside the build, the libraries are plain archives whose internal knit_ symbols are global. To be
# installed, each is *sealed*: joined into one object in which those symbols are local. The static
# and the shared library are both made of that object, so nothing is compiled twice.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tileknit)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(staged ${PROJECT_BINARY_DIR}/packaging)
set(package_destination ${CMAKE_INSTALL_LIBDIR}/cmake/tileknit)
file(MAKE_DIRECTORY ${staged})

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang"
   AND CMAKE_OBJCOPY)
    set(can_seal TRUE)
    set(linkages static shared)
else()
    message(STATUS "tileknit: without ELF and objcopy, only static libraries are installed")
    set(can_seal FALSE)
    set(linkages static)
endif()

# Further arguments are archives, from which `library` takes private copies of what it calls.
function(tileknit_seal library object)
    # objcopy cannot edit link-time bytecode. Sections let --gc-sections take the object apart again.
    target_compile_options(${library} PRIVATE -fno-lto -ffunction-sections -fdata-sections)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
        list(APPEND flags --target=${CMAKE_C_COMPILER_TARGET})
    endif()
    add_custom_command(OUTPUT ${object}
        COMMAND ${CMAKE_C_COMPILER} ${flags} -fno-lto -r -nostdlib -o ${object}.joined
                -Wl,--whole-archive $<TARGET_FILE:${library}> -Wl,--no-whole-archive ${ARGN}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=knit_* ${object}.joined ${object}
        DEPENDS ${library} ${ARGN}
        VERBATIM)
    # One owner for the object, or a parallel make would write it for both libraries at once.
    add_custom_target(${library}-sealed DEPENDS ${object})
endfunction()

# Adds `library`-static and `library`-shared. Both are exported as tileknit::`export_name`, each in
# its own file, of which the package loads one.
function(tileknit_install_library library export_name)
    if(can_seal)
        set(objects ${staged}/${library}.o)
        tileknit_seal(${library} ${objects} ${ARGN})
        set(maker ${library}-sealed)
    else()
        set(objects $<TARGET_OBJECTS:${library}>)
        set(maker ${library})
    endif()
    foreach(linkage IN LISTS linkages)
        set(target ${library}-${linkage})
        string(TOUPPER ${linkage} type)
        add_library(${target} ${type} ${objects})
        add_dependencies(${target} ${maker})
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME ${library} EXPORT_NAME ${export_name} LINKER_LANGUAGE C
            ARCHIVE_OUTPUT_DIRECTORY lib LIBRARY_OUTPUT_DIRECTORY lib)
        install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT ${target} NAMESPACE tileknit:: DESTINATION ${package_destination})
    endforeach()
    if(can_seal)
        set_target_properties(${library}-shared PROPERTIES
            VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
            LINK_DEPENDS ${packaging}/exports.map)
        target_link_options(${library}-shared PRIVATE
            LINKER:--version-script=${packaging}/exports.map
            LINKER:--no-undefined LINKER:--gc-sections LINKER:--as-needed)
    endif()

    # Paths start from the .pc file's own folder, so that the prefix can be chosen late, or moved.
    file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${packaging}/${library}.pc.in ${staged}/${library}.pc @ONLY)
    install(FILES ${staged}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(tileknit_install_core)
    tileknit_install_library(tileknit tileknit)
    # The core's headers are those that tileknit.h includes.
    file(GLOB headers CONFIGURE_DEPENDS include/tileknit/*.h)
    if(NOT TILEKNIT_TOOLS)
        file(STRINGS include/tileknit/tileknit.h headers REGEX "^#include")
        list(TRANSFORM headers REPLACE "#include \"(.*)\"" "include/\\1")
        list(APPEND headers include/tileknit/tileknit.h)
    endif()
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tileknit)
    install(DIRECTORY bindings/csharp bindings/lua
        DESTINATION ${CMAKE_INSTALL_DATADIR}/tileknit/bindings)
    install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/tileknit)

    write_basic_package_version_file(${staged}/tileknit-config-version.cmake
        COMPATIBILITY SameMajorVersion)
    install(FILES ${packaging}/tileknit-config.cmake ${staged}/tileknit-config-version.cmake
        DESTINATION ${package_destination})
endfunction()

function(tileknit_install_tools)
    if(can_seal)
        # The tools call some of the core's internals, which hold no state and so can be copied.
        # With its tkn_ symbols local, this archive supplies those and nothing else.
        set(internals ${staged}/internals.a)
        add_custom_command(OUTPUT ${internals}
            COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=tkn_* $<TARGET_FILE:tileknit>
                    ${internals}
            DEPENDS tileknit
            VERBATIM)
    endif()
    list(JOIN tools_modules " " private_modules)
    list(JOIN tools_libraries " -l" private_libraries)
    tileknit_install_library(tileknit-tools tools ${internals})
    foreach(linkage IN LISTS linkages)
        target_link_libraries(tileknit-tools-${linkage}
            PUBLIC tileknit-${linkage} PRIVATE tileknit::dependencies)
    endforeach()
    if(can_seal)
        # A program's own search path does not apply to what its libraries load.
        set_property(TARGET tileknit-tools-shared APPEND PROPERTY INSTALL_RPATH $ORIGIN)
    endif()

    configure_file(${packaging}/tileknit-tools.cmake.in ${staged}/tileknit-tools.cmake @ONLY)
    install(FILES ${staged}/tileknit-tools.cmake cmake/tileknit-dependencies.cmake
        DESTINATION ${package_destination})
endfunction()

function(tileknit_install_manual format file destination)
    add_custom_command(OUTPUT ${staged}/${file}
        COMMAND tileknit-write-manual ${format} ${staged}/${file}
        DEPENDS tileknit-write-manual
        VERBATIM)
    target_sources(tileknit-manual PRIVATE ${staged}/${file})
    install(FILES ${staged}/${file} DESTINATION ${destination})
endfunction()

function(tileknit_install_command)
    # It holds both libraries, so it runs from any prefix.
    install(TARGETS tileknit-cli)
    install(DIRECTORY schema/ DESTINATION ${CMAKE_INSTALL_DATADIR}/tileknit)
    install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/tileknit)

    file(GLOB manual_sources CONFIGURE_DEPENDS ${packaging}/manual/*.c)
    add_executable(tileknit-write-manual ${manual_sources})
    set_target_properties(tileknit-write-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${staged})
    target_link_libraries(tileknit-write-manual PRIVATE tileknit-commands)
    if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        message(STATUS "tileknit: the man page and completions need CMAKE_CROSSCOMPILING_EMULATOR")
        return()
    endif()
    add_custom_target(tileknit-manual ALL)
    set(data ${CMAKE_INSTALL_DATADIR})
    tileknit_install_manual(man tileknit.1 ${CMAKE_INSTALL_MANDIR}/man1)
    tileknit_install_manual(bash tileknit ${data}/bash-completion/completions)
    tileknit_install_manual(zsh _tileknit ${data}/zsh/site-functions)
    tileknit_install_manual(fish tileknit.fish ${data}/fish/vendor_completions.d)
endfunction()
