# CPack runs this on the tree that it is about to pack. A tarball cannot depend on packages, so it gets a copy of each
# library that it needs, with Debian's notice for it.
if(CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(tree ${CPACK_TEMPORARY_DIRECTORY})
set(private_folder ${tree}/${CPACK_DRILLBOOK_LIBDIR}/drillbook)
set(licences ${tree}/${CPACK_DRILLBOOK_DOCDIR}/licences)

# Every Linux has the C and C++ libraries. An older copy of either would break a program that loads libdrillbook.so.
file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${tree}/${CPACK_DRILLBOOK_BINDIR}/drillbook
  LIBRARIES ${tree}/${CPACK_DRILLBOOK_LIBDIR}/libdrillbook.so
  MODULES ${private_folder}/drillbook_http.so
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
  RESOLVED_DEPENDENCIES_VAR libraries)

foreach(library ${libraries})
  get_filename_component(name ${library} NAME)
  file(REAL_PATH ${library} real_file)
  file(COPY_FILE ${real_file} ${private_folder}/${name})

  # Debian records some files under /lib, which is a link to /usr/lib.
  string(REGEX REPLACE "^/usr" "*" pattern ${real_file})
  execute_process(COMMAND dpkg-query --search ${pattern} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^([^: ]+):")
    message(FATAL_ERROR "${library} is from no Debian package, so its licence is not known. Make packages on Debian 12.")
  endif()
  set(package ${CMAKE_MATCH_1})
  file(COPY_FILE /usr/share/doc/${package}/copyright ${licences}/${package})
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}" ${package}
    OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  file(APPEND ${licences}/sources.txt "${name}: notice in ${package}, built from Debian's source package ${source}\n")
endforeach()

# Debian's notices refer to these texts, which other systems lack.
foreach(text Apache-2.0 GPL-2 GPL-3 LGPL-3)
  file(COPY_FILE /usr/share/common-licenses/${text} ${licences}/${text})
endforeach()
