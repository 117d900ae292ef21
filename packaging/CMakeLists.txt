# What is installed beside the programs, and the Debian package.

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/infinisphere.1)
configure_file(infinisphere.1.in ${man_page} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${man_page}.gz PATHS ${man_page} FORMAT raw COMPRESSION GZip)
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(PROGRAMS ${PROJECT_SOURCE_DIR}/tools/slurm.sh TYPE BIN RENAME infinisphere-slurm)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The infinisphere developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Renders the inside of a spherical mirror, in two, three or four dimensions,
from a short TOML preset. It writes films and stills, plots the paths of
rays, and has a live window for composing a flight.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# dpkg-shlibdeps finds the libraries. The plots' font is the one need that it cannot see.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
include(CPack)
