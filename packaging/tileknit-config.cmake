# find_package(tileknit) gives tileknit::tileknit, and tileknit::tools where that can be linked.
# COMPONENTS tools insists on it. They are shared libraries if tileknit_SHARED is true, or if it is
# unset and BUILD_SHARED_LIBS is true.
if(tileknit_SHARED OR (NOT DEFINED tileknit_SHARED AND BUILD_SHARED_LIBS))
    set(_tileknit_linkage shared)
else()
    set(_tileknit_linkage static)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/tileknit-${_tileknit_linkage}.cmake" OPTIONAL)
if(NOT TARGET tileknit::tileknit)
    set(tileknit_FOUND FALSE)
    set(tileknit_NOT_FOUND_MESSAGE "No ${_tileknit_linkage} library is installed; set tileknit_SHARED.")
    return()
endif()

set(tileknit_tools_FOUND FALSE)
set(_tileknit_missing "a build with TILEKNIT_TOOLS")
include("${CMAKE_CURRENT_LIST_DIR}/tileknit-tools.cmake" OPTIONAL)

foreach(_tileknit_component IN LISTS tileknit_FIND_COMPONENTS)
    if(tileknit_FIND_REQUIRED_${_tileknit_component} AND NOT tileknit_${_tileknit_component}_FOUND)
        set(tileknit_FOUND FALSE)
        if(_tileknit_component STREQUAL "tools")
            set(tileknit_NOT_FOUND_MESSAGE "tileknit::tools needs ${_tileknit_missing}.")
        else()
            set(tileknit_NOT_FOUND_MESSAGE "The only component is tools, not ${_tileknit_component}.")
        endif()
    endif()
endforeach()
unset(_tileknit_linkage)
unset(_tileknit_missing)
