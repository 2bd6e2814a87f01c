# Takes a page of Markdown, and writes its `pat` examples into `folder`. Prints one line for each
# thing to try: its mode (test, error, warning or fragment), its file, and its line on the page.
#
#   ```pat             starts a new file, whose tests must pass and which must draw no warning
#   ```pat continued   goes on with that file
#   ```pat file=N.pat  starts a file of that name, which later examples can import
#   ```pat error       must be refused, with the output in the ```text block that follows, if any
#   ```pat warning     likewise, but only warns; both may be `continued`, and add nothing to the file
#   ```pat fragment    is no whole program, and is counted as skipped
#   ```c file=NAME     is saved too, so that an example can include it or have its externs in it

function has(word) {
    return index(" " words " ", " " word " ") > 0
}

function start_example() {
    words = $0
    start = NR
    body = ""
    inside = "example"
}

# Declarations may come in any order, so the example goes first and keeps its line numbers.
function end_refused(mode) {
    own = folder "/" start
    system("mkdir -p '" own "'")
    printf "%s%s", body, (has("continued") ? program : "") > (own "/example.pat")
    close(own "/example.pat")
    awaited = own "/expected.txt"
    print mode, own "/example.pat", start
}

function end_accepted() {
    if (!has("continued") || file == "") {
        file = folder "/" (match(words, /file=[^ ]+/) ? substr(words, RSTART + 5, RLENGTH - 5) \
                                                      : "line_" start ".pat")
        program = ""
        print "test", file, start
    }
    program = program body
    printf "%s", program > file
    close(file)
}

function end_example() {
    awaited = ""
    if (has("fragment"))
        print "fragment", "-", start
    else if (has("error") || has("warning"))
        end_refused(has("error") ? "error" : "warning")
    else
        end_accepted()
}

{ sub(/\r$/, "") }

inside != "" && /^ *```$/ {
    if (inside == "example") {
        end_example()
    } else if (inside == "output") {
        close(awaited)
        awaited = ""
    } else if (inside == "file") {
        close(saved)
    }
    inside = ""
    next
}
inside == "example" { body = body $0 "\n"; next }
inside == "output" { print > awaited; next }
inside == "file" { print > saved; next }
inside != "" { next }
/^ *```pat( |$)/ { start_example(); next }
/^```[a-z+]+ file=[^\/]+$/ { saved = folder "/" substr($2, 6); inside = "file"; next }
/^ *```/ { inside = awaited != "" && /```text$/ ? "output" : "other" }
