# What only Linux installs, and the .deb and the tarball.
set_target_properties(skirmish PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/skirmish")
install(TARGETS skirmish RUNTIME_DEPENDENCY_SET needs COMPONENT program)
# Every Linux has the C and C++ runtimes, and they must be the system's own.
install(RUNTIME_DEPENDENCY_SET needs PRE_EXCLUDE_REGEXES "^(ld-|ld64|libc\\.|libm\\.|libgcc_s|libstdc\\+\\+)"
  LIBRARY DESTINATION lib/skirmish COMPONENT bundle EXCLUDE_FROM_ALL)

# So that the docs' links and commands find the scenarios.
file(RELATIVE_PATH way /${CMAKE_INSTALL_DOCDIR} /${data_folder}/scenarios)
file(CREATE_LINK ${way} ${PROJECT_BINARY_DIR}/scenarios-link SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/scenarios-link TYPE DOC RENAME scenarios COMPONENT program)

# Installs what a command prints.
function(install_printed path command)
  get_filename_component(folder ${path} DIRECTORY)
  get_filename_component(name ${path} NAME)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  install(CODE "execute_process(COMMAND ${command} COMMAND_ERROR_IS_FATAL ANY
    OUTPUT_FILE \"${PROJECT_BINARY_DIR}/printed/${name}\")" COMPONENT program)
  install(FILES ${PROJECT_BINARY_DIR}/printed/${name} DESTINATION ${folder} COMPONENT program)
endfunction()

# The one who hands out a package is its maintainer, and says so as to Debian's own tools.
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
  set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
else()
  set(CPACK_PACKAGE_CONTACT "The Skirmish project <no-address@skirmish.invalid>")
endif()
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${PROJECT_BINARY_DIR}/changelog "skirmish (${PROJECT_VERSION}) unstable; urgency=medium

  * See docs/upgrading.md for what differs from earlier versions.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
install_printed(${CMAKE_INSTALL_DOCDIR}/changelog.gz "gzip -9nc \"${PROJECT_BINARY_DIR}/changelog\"")
if(NOT CMAKE_CROSSCOMPILING)
  set(program "\"$<TARGET_FILE:skirmish>\"")
  install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/skirmish "${program} completion bash")
  install_printed(${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions/_skirmish "${program} completion zsh")
  install_printed(${CMAKE_INSTALL_MANDIR}/man1/skirmish.1.gz "${program} manual COMMAND gzip -9n")
  install_printed(${data_folder}/scenario.schema.json "${program} schema")
endif()

# The installed headers are the three public ones and all that they include.
file(GLOB unread RELATIVE ${PROJECT_SOURCE_DIR} include/skirmish/*.hpp)
install(FILES ${unread} DESTINATION include/skirmish COMPONENT library)
install(FILES include/skirmish_trace.h TYPE INCLUDE COMPONENT library)
install(FILES include/skirmish_trace.h ${glue} DESTINATION ${data_folder}/glue COMPONENT program)
set(headers ${unread} include/skirmish_trace.h)
while(unread)
  list(POP_FRONT unread header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"(.*)\".*" "\\1")
  foreach(included IN LISTS includes)
    if(NOT included IN_LIST headers)
      list(APPEND headers ${included})
      list(APPEND unread ${included})
      get_filename_component(folder ${included} DIRECTORY)
      install(FILES ${included} DESTINATION include/skirmish/${folder} COMPONENT library)
    endif()
  endforeach()
endwhile()
list(LENGTH headers count)
if(count GREATER 40)
  message(FATAL_ERROR "The package would install ${count} headers, and may have at most 40: ${headers}")
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skirmish)
install(TARGETS skirmish_shared EXPORT targets COMPONENT library INCLUDES DESTINATION include)
install(EXPORT targets NAMESPACE skirmish:: FILE skirmish-config.cmake DESTINATION ${config_folder} COMPONENT library)
write_basic_package_version_file(skirmish-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/skirmish-config-version.cmake DESTINATION ${config_folder} COMPONENT library)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION "Runs game combat AI from a seed, records replays, and names the tick, unit and\ndecision at which behaviour changed.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# CPack's own shlibs come with scripts that call ldconfig, where Debian wants a trigger.
file(WRITE ${PROJECT_BINARY_DIR}/debian/triggers "activate-noawait ldconfig\n")
file(WRITE ${PROJECT_BINARY_DIR}/debian/shlibs
  "libskirmish ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} skirmish (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/triggers ${PROJECT_BINARY_DIR}/debian/shlibs)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
