# For find_package(anyhz). It gives the targets anyhz::shared and anyhz::static.

if(TARGET anyhz::shared)
  return()
endif()

if(APPLE)
  set(_anyhz_system macos)
else()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" _anyhz_system)
  string(REPLACE amd64 x86_64 _anyhz_system "${_anyhz_system}")
  string(REPLACE aarch64 arm64 _anyhz_system "${_anyhz_system}")
endif()
get_filename_component(_anyhz_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(anyhz_LIBRARY_DIR "${_anyhz_root}/lib/${_anyhz_system}")
if(NOT IS_DIRECTORY "${anyhz_LIBRARY_DIR}")
  set(anyhz_FOUND FALSE)
  set(anyhz_NOT_FOUND_MESSAGE "${_anyhz_root} has no library for ${_anyhz_system}")
  return()
endif()

add_library(anyhz::shared SHARED IMPORTED)
set_target_properties(anyhz::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_anyhz_root}/include")
if(WIN32)
  file(GLOB _anyhz_import "${anyhz_LIBRARY_DIR}/*anyhz_c.dll.*")
  set_target_properties(anyhz::shared PROPERTIES
    IMPORTED_LOCATION "${anyhz_LIBRARY_DIR}/anyhz_c.dll" IMPORTED_IMPLIB "${_anyhz_import}")
  set(_anyhz_needs ntdll userenv ws2_32 dbghelp)
else()
  set_target_properties(anyhz::shared PROPERTIES
    IMPORTED_LOCATION "${anyhz_LIBRARY_DIR}/libanyhz_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(_anyhz_needs pthread m ${CMAKE_DL_LIBS})
endif()

# One that MinGW built is of no use to MSVC, which then has only the DLL.
set(_anyhz_static "${anyhz_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}anyhz_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(EXISTS "${_anyhz_static}")
  add_library(anyhz::static STATIC IMPORTED)
  set_target_properties(anyhz::static PROPERTIES
    IMPORTED_LOCATION "${_anyhz_static}"
    INTERFACE_INCLUDE_DIRECTORIES "${_anyhz_root}/include"
    INTERFACE_LINK_LIBRARIES "${_anyhz_needs}")
endif()
