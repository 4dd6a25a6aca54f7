# Writes NAME.c, whose array NAME holds each of FILES under its path relative to FOLDER. Run with cmake -P.

set(arrays "")
set(rows "")
set(number 0)
string(REPEAT "0x..," 16 line)
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name "${FOLDER}" "${path}")
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
    string(APPEND arrays "static const unsigned char file${number}[] = {\n${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", {(const char *)file${number}, sizeof file${number} - 1}},\n")
    math(EXPR number "${number} + 1")
endforeach()
file(WRITE "${NAME}.c"
     "#include \"gen/template.h\"\n\n${arrays}\nconst struct template_file ${NAME}[] = {\n${rows}    {0},\n};\n")
