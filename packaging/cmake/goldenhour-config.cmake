# find_package(goldenhour) gives these. docs/install.md has an example.
#
#   goldenhour::goldenhour   the shared library, or the static one where no other was built
#   goldenhour::static       the static library, with the libraries that it needs
#   goldenhour::world        the world model alone
#   goldenhour::command      the program, for add_test and add_custom_command
#   goldenhour_SCENES_DIR    the shipped scenes

# Finds a path of the installation from this file's own place, so that the whole tree can be moved.
function(_goldenhour_locate result path)
  get_filename_component(here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  file(RELATIVE_PATH way [==[@LIBDIR@/cmake/goldenhour]==] "${path}")
  get_filename_component(found "${here}/${way}" ABSOLUTE)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(_goldenhour_add_library name kind path libraries)
  _goldenhour_locate(file "${path}")
  _goldenhour_locate(headers [==[@INCLUDEDIR@]==])
  if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}" AND NOT TARGET goldenhour::${name})
    add_library(goldenhour::${name} ${kind} IMPORTED)
    set_target_properties(goldenhour::${name} PROPERTIES
      IMPORTED_LOCATION "${file}" INTERFACE_INCLUDE_DIRECTORIES "${headers}"
      INTERFACE_LINK_LIBRARIES "${libraries}" ${ARGN})
  endif()
endfunction()

function(_goldenhour_add_targets)
  if(WIN32)
    _goldenhour_locate(imports [==[@LIBDIR@/libgoldenhour.dll.a]==])
    _goldenhour_add_library(goldenhour SHARED [==[@BINDIR@/goldenhour.dll]==] ""
      IMPORTED_IMPLIB "${imports}" INTERFACE_COMPILE_DEFINITIONS GH_SHARED)
  else()
    _goldenhour_add_library(goldenhour SHARED [==[@LIBDIR@/@SONAME@]==] "")
  endif()
  foreach(name goldenhour static)
    _goldenhour_add_library(${name} STATIC [==[@LIBDIR@/libgoldenhour.a]==] [==[@LIBS@]==])
  endforeach()
  _goldenhour_add_library(world STATIC [==[@LIBDIR@/libgoldenhour-world.a]==] m)

  if(NOT TARGET goldenhour::command)
    _goldenhour_locate(program [==[@BINDIR@/goldenhour@EXE@]==])
    add_executable(goldenhour::command IMPORTED)
    set_target_properties(goldenhour::command PROPERTIES IMPORTED_LOCATION "${program}")
  endif()
endfunction()

_goldenhour_add_targets()
_goldenhour_locate(goldenhour_SCENES_DIR [==[@DATADIR@/goldenhour/scenes]==])
