# Compiler flags for everything in the project.

add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wno-format-nonliteral -Wundef -Wvla -Wwrite-strings
  # Designated initialisers leave fields zero on purpose, and messages are cut short on purpose.
  -Wno-missing-field-initializers $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
  # No result may depend on whether the compiler fuses a multiply and an add.
  -ffp-contract=off)

if(PSOLVE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

if(PSOLVE_SANITIZERS)
  add_compile_options(-fsanitize=${PSOLVE_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1
                      # Loops over an empty array add 0 to NULL, which only clang objects to.
                      $<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_link_options(-fsanitize=${PSOLVE_SANITIZERS})
endif()
