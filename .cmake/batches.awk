# Sorts .cpp files into batches that can be compiled as one, and prints a line for each batch. No two files of a batch
# declare the same name in the first column of an unnamed namespace, but for an alias of the same type.
# With `-v large=1` the batches are for clang-tidy, which has no small change to be quick for, and no targets to keep
# apart.
FNR == 1 { files[++count] = FILENAME }
/^namespace \{/ { is_private = 1 }
/^\}  \/\/ namespace$/ { is_private = 0 }
(is_private || /^int main/) && /^[A-Za-z\[]/ && !/^(namespace|template|TEST|INSTANTIATE_|RC_|public|protected|private)/ {
    # These can be said twice.
    if ($1 == "using" && ($3 != "=" || $4 ~ "::" $2 ";")) next
    line = $0
    if ($1 == "using" && NF == 4) alias[FILENAME, $2] = $4
    sub(/^\[\[[^ ]* /, "", line)
    sub(/ *([({=;\[]| : | final ).*/, "", line)
    if (match(line, /[A-Za-z_0-9:]+$/)) names[FILENAME] = names[FILENAME] " " substr(line, RSTART)
}
END {
    for (i = 1; i <= count; ++i) {
        # The first two rely on not seeing their neighbours' headers, the third stands in for another file, and the
        # others have options or macros of their own.
        if (files[i] ~ /^(formats\/assets\/(kind|patch)|libs\/archive\/absent\/archives|sim\/route\/flood|view\/audio\/openal_soft)\.cpp$/) {
            print files[i]
            continue
        }
        folder = files[i]
        if (large && match(folder, /^(cmds\/(common|env|loading|opening)\/|libs\/cli\/|tests\/fuzz\/|formats\/(edit|interchange)\/)/)) {
            folder = folder ~ /^cmds/ ? "cmds" : substr(folder, 1, RLENGTH)
        } else if (match(folder, /^(libs|sim|tests\/formats|formats\/compile|formats\/language)\//)) folder = substr(folder, 1, RLENGTH - 1)
        else sub(/[^\/]*$/, "", folder)
        own = split(names[files[i]], list, " ")
        for (number = 0; ; ++number) {
            batch = folder number
            fits = size[batch] < (large || folder == "formats/assets/" ? 48 : folder == "sim" ? 16 : 24)
            for (j = 1; j <= own; ++j) {
                meaning = alias[files[i], list[j]]
                if ((batch, list[j]) in taken && (meaning == "" || taken[batch, list[j]] != meaning)) fits = 0
            }
            if (fits) break
        }
        for (j = 1; j <= own; ++j) taken[batch, list[j]] = alias[files[i], list[j]]
        ++size[batch]
        members[batch] = members[batch] " " files[i]
    }
    for (batch in members) print members[batch]
}
