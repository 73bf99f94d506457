# Writes the manual pages and Debian's changelog, packed. The options come from the program's own help.

foreach(command learn inspect check export generate)
    execute_process(COMMAND ${CLI} ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "-" "\\-" help "${help}")
    string(REPLACE "\n" "\n\\&" help "${help}")
    string(APPEND COMMANDS ".SS ${command}\n.nf\n${help}\n.fi\n")
endforeach()

foreach(page fenceline.1 fenceline-cli.1 changelog)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${page}.in ${page} @ONLY)
    execute_process(COMMAND gzip -9nf ${page} COMMAND_ERROR_IS_FATAL ANY)
    file(TOUCH ${page}.gz)
endforeach()
