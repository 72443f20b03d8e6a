# Reads and edits C source as text, for amalgamate.cmake.
#
# CMake's lists give meaning to ; [ ] and \, so those stand as control characters from c_read to
# c_write. *Code* is such text with a mark in place of each comment and literal.
string(ASCII 1 SEMICOLON)
string(ASCII 2 OPEN_SQUARE)
string(ASCII 3 CLOSE_SQUARE)
string(ASCII 4 BACKSLASH)
string(ASCII 5 LITERAL)
# These three last only while names are changed.
string(ASCII 6 HIDDEN_OPEN)
string(ASCII 7 HIDDEN_CLOSE)
string(ASCII 8 HIDDEN_COMMA)

set(NAME "[A-Za-z_][A-Za-z0-9_]*")
set(NOT_NAME "[^A-Za-z0-9_]")
set(GAP "[ \n${LITERAL}]*")

function(c_read path result)
    file(READ "${path}" text)
    string(REPLACE "\r" "" text "${text}")
    string(REPLACE ";" ${SEMICOLON} text "${text}")
    string(REPLACE "[" ${OPEN_SQUARE} text "${text}")
    string(REPLACE "]" ${CLOSE_SQUARE} text "${text}")
    string(REPLACE "\\" ${BACKSLASH} text "${text}")
    set(${result} "\n${text}" PARENT_SCOPE)
endfunction()

function(c_write path text)
    string(REPLACE ${SEMICOLON} ";" text "${text}")
    string(REPLACE ${OPEN_SQUARE} "[" text "${text}")
    string(REPLACE ${CLOSE_SQUARE} "]" text "${text}")
    string(REPLACE ${BACKSLASH} "\\" text "${text}")
    file(WRITE "${path}" "${text}")
endfunction()

function(c_split text code_result literals_result)
    string(JOIN "|" pattern
        "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/"
        "//[^\n]*"
        "\"[^\"${BACKSLASH}]*(${BACKSLASH}.[^\"${BACKSLASH}]*)*\""
        "'([^'${BACKSLASH}]|${BACKSLASH}.)+'"
        "#include <[^>]*>"
        "#pragma [A-Za-z]+ [a-z_]+")
    string(REGEX MATCHALL "${pattern}" literals "${text}")
    string(REGEX REPLACE "${pattern}" ${LITERAL} code "${text}")
    set(${code_result} "${code}" PARENT_SCOPE)
    set(${literals_result} "${literals}" PARENT_SCOPE)
endfunction()

function(c_join code literals result)
    string(REPLACE ${LITERAL} ";" pieces "${code}")
    set(text "")
    foreach(piece literal IN ZIP_LISTS pieces literals)
        string(APPEND text "${piece}${literal}")
    endforeach()
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# For nested brackets, and for matches that overlap.
function(c_replace_until_gone pattern replacement variable)
    set(text "${${variable}}")
    while(text MATCHES "${pattern}")
        string(REGEX REPLACE "${pattern}" "${replacement}" text "${text}")
    endwhile()
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(c_macros code result)
    string(REGEX MATCHALL "\n# *define +${NAME}" macros "${code}")
    list(TRANSFORM macros REPLACE "\n# *define +" "")
    list(REMOVE_DUPLICATES macros)
    set(${result} "${macros}" PARENT_SCOPE)
endfunction()

# The functions, objects, types, tags and enumerators that the code declares at file scope. Tags and
# enumerators are also taken from inner scopes, since a struct does not hide them.
function(c_declared_names code result)
    c_macros("${code}" macros)
    string(REPLACE "${BACKSLASH}\n" "" code "${code}")
    string(REGEX REPLACE "\n#[^\n]*" "" code "${code}")
    string(REPLACE ${LITERAL} " " code "${code}")
    string(REPLACE "\n" " " code "${code}")

    string(REGEX MATCHALL "${NOT_NAME}(struct|union|enum) ${NAME} *{" tags "${code}")
    list(TRANSFORM tags REPLACE ".* (${NAME}) *{" "\\1,")
    string(REGEX MATCHALL "${NOT_NAME}enum( ${NAME})? *{[^{}]*" enumerators "${code}")
    list(TRANSFORM enumerators REPLACE ".*{(.*)" "\\1,")
    c_replace_until_gone("{[^{}]*}" " @ " code)
    string(JOIN " " code ${tags} ${enumerators} "${code}")

    # With brackets and initialisers gone, a declared name is one that ends its declarator.
    c_replace_until_gone("${OPEN_SQUARE}[^${OPEN_SQUARE}${CLOSE_SQUARE}]*${CLOSE_SQUARE}" "" code)
    string(REGEX REPLACE "\\(\\*+(const )?(${NAME})\\)" " \\2" code "${code}")
    c_replace_until_gone("\\([^()]*\\)" "$" code)
    string(REGEX REPLACE "=[^,${SEMICOLON}]*" "" code "${code}")
    string(REGEX MATCHALL "${NAME} *[$,${SEMICOLON}]" names "${code}")
    list(TRANSFORM names REPLACE "${NOT_NAME}" "")
    list(FILTER names EXCLUDE REGEX "^_")
    list(REMOVE_ITEM names static_assert alignas ${macros})
    list(REMOVE_DUPLICATES names)
    set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Puts `mark` in front of each of `names`, a pattern, wherever it declares or selects a member.
function(c_mark_members names mark variable)
    set(code "${${variable}}")
    string(REGEX REPLACE "(\\.|->|offsetof\\([^,]*,|__attribute__\\(\\()(${GAP})(${names})"
        "\\1\\2${mark}\\3" code "${code}")

    # Innermost first; a body that is done has its braces hidden.
    set(body_pattern "${NOT_NAME}(struct|union|enum)( ${NAME})?${GAP}{[^{}]*}")
    while(code MATCHES "${body_pattern}")
        set(original "${CMAKE_MATCH_0}")
        set(body "${original}")
        if(CMAKE_MATCH_1 STREQUAL "enum")
            string(REPLACE "," ${HIDDEN_COMMA} body "${body}")
        else()
            c_replace_until_gone("(\\([^()]*)," "\\1${HIDDEN_COMMA}" body)
            set(ending "${GAP}[,:${SEMICOLON}${OPEN_SQUARE}]|\\)[(${OPEN_SQUARE}]")
            c_replace_until_gone("([^:][ \n]|\\*)(${names})(${ending})" "\\1${mark}\\2\\3" body)
        endif()
        string(REPLACE "{" ${HIDDEN_OPEN} body "${body}")
        string(REPLACE "}" ${HIDDEN_CLOSE} body "${body}")
        string(REPLACE "${original}" "${body}" code "${code}")
    endwhile()
    string(REPLACE ${HIDDEN_OPEN} "{" code "${code}")
    string(REPLACE ${HIDDEN_CLOSE} "}" code "${code}")
    string(REPLACE ${HIDDEN_COMMA} "," code "${code}")
    set(${variable} "${code}" PARENT_SCOPE)
endfunction()

# Gives `names` a prefix, except as members: those may be declared in a header.
function(c_prefix_names names prefix variable)
    set(code "${${variable}}")
    set(mark __member__)
    list(JOIN names "|" names)
    c_mark_members("${names}" ${mark} code)
    c_replace_until_gone("(${NOT_NAME})(${names})(${NOT_NAME})" "\\1${prefix}\\2\\3" code)
    string(REPLACE ${mark} "" code "${code}")
    set(${variable} "${code}" PARENT_SCOPE)
endfunction()
