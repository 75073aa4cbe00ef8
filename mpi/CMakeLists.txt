file(GLOB mpi_sources CONFIGURE_DEPENDS *.c)
add_executable(psolve-mpi ${mpi_sources})
target_link_libraries(psolve-mpi PRIVATE psolve_cli MPI::MPI_C)
# It is tied to the MPI of the machine that built it, so the Debian package leaves it out.
install(TARGETS psolve-mpi DESTINATION bin COMPONENT mpi)
