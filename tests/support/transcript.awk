# Takes a Markdown page, and yields the shell script that transcript.sh runs for it.

function quoted(text) {
    gsub(/'/, "'\\''", text)
    return "'" text "'"
}

function end_command() {
    if (command != "") {
        print "{\n" command "\n} >\"$scratch/output\" 2>&1 </dev/null"
        print "judge $? " quoted(FILENAME ":" command_line) " " quoted(substr(expected, 2))
    }
    command = expected = ""
}

block == "" && /^```/ {
    block = $0 == "```console" ? "console" : $2 ~ /^file=/ ? "file" : "other"
    if (block == "file") {
        name = quoted(substr($2, length("file=") + 1))
        print "mkdir -p \"$(dirname " name ")\"; cat >" name " <<'END_OF_BLOCK'"
    }
    next
}

/^```$/ {
    end_command()
    if (block == "file")
        print "END_OF_BLOCK"
    block = ""
}

block == "file" { print }

block == "console" {
    if (/^\$ /) {
        end_command()
        command = substr($0, 3)
        command_line = FNR
    } else if (/^> / && expected == "") {
        command = command "\n" substr($0, 3)
    } else {
        expected = expected "\n" $0
    }
}
