# Sourced by the tests of the examples: compares what a command prints, and keeps the score.
passed=0 failed=0

# expect NAME STATUS OUTPUT COMMAND...: the output is standard output and standard error together.
expect() {
    name=$1 wanted="$3
status $2"
    shift 3
    actual=$("$@" 2>&1; echo "status $?")
    if [ "${actual#
}" = "${wanted#
}" ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf '%s: expected\n%s\nbut got\n%s\n' "$name" "$wanted" "$actual"
    fi
}

# given FORMAT COMMAND...: runs the command with what printf makes of FORMAT as its input.
given() {
    format=$1
    shift
    printf -- "$format" | "$@"
}

# repeated COUNT TEXT
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

finish() {
    echo "$passed passed, $failed failed"
    [ $failed = 0 ]
}
