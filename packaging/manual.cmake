# Writes the manual pages, packed. The options come from the program's own help.

foreach(command learn inspect check export generate)
    execute_process(COMMAND ${CLI} ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "-" "\\-" help "${help}")
    string(REPLACE "\n" "\n\\&" help "${help}")
    string(APPEND COMMANDS ".SS ${command}\n.nf\n${help}\n.fi\n")
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/fenceline.1.in fenceline.1 @ONLY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/fenceline-cli.1.in fenceline-cli.1 @ONLY)
execute_process(COMMAND gzip -9nf fenceline.1 fenceline-cli.1 COMMAND_ERROR_IS_FATAL ANY)
file(TOUCH fenceline.1.gz fenceline-cli.1.gz)
