# The installed tree. Each part finds the others by relative paths, so the tree can be moved.
set(private_folder ${CMAKE_INSTALL_LIBDIR}/drillbook)

# Has a target that is installed in `folder` look for libraries in the private folder first. The tarball's are there.
function(drillbook_prefer_private_libraries target folder)
  drillbook_private_folder_from(${folder} path)
  # A build that left room to write this path later would search the working folder.
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "$ORIGIN/${path}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  # Unlike a RUNPATH, an RPATH also serves the libraries that those libraries need.
  target_link_options(${target} PRIVATE -Wl,--disable-new-dtags)
endfunction()

add_custom_target(installable)
add_dependencies(installable drillbook)

drillbook_prefer_private_libraries(drillbook ${CMAKE_INSTALL_BINDIR})
drillbook_prefer_private_libraries(drillbook_http ${private_folder})
install(TARGETS drillbook)
install(TARGETS drillbook_http DESTINATION ${private_folder})

if(TARGET drillbook_c)
  add_dependencies(installable drillbook_c)
  drillbook_prefer_private_libraries(drillbook_c ${CMAKE_INSTALL_LIBDIR})
endif()

# Only on request, so that no package needs Open MPI.
if(TARGET drillbook-mpi)
  drillbook_prefer_private_libraries(drillbook-mpi ${CMAKE_INSTALL_BINDIR})
  install(TARGETS drillbook-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()

# tools/ask/library.cpp looks here.
install(DIRECTORY rules stdlib DESTINATION share/drillbook)

install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md SECURITY.md LICENSE THIRD-PARTY.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}) # Debian's name for it.

# Debian's notices for the code that is compiled into the program.
foreach(package llvm-19-dev libantlr4-runtime-dev libcli11-dev nlohmann-json3-dev libfmt-dev libgmp-dev libstdc++6)
  if(EXISTS /usr/share/doc/${package}/copyright)
    install(FILES /usr/share/doc/${package}/copyright RENAME ${package} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
  endif()
endforeach()

install(FILES templates/completion.bash RENAME drillbook DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES templates/completion.fish RENAME drillbook.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# zsh runs this file in place of the function, at the first Tab.
file(READ templates/completion.zsh zsh_completion)
file(CONFIGURE OUTPUT _drillbook @ONLY CONTENT "#compdef drillbook\n@zsh_completion@_drillbook \"$@\"\n")
install(FILES ${PROJECT_BINARY_DIR}/_drillbook DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
