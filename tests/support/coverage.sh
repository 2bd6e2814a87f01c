#!/bin/sh
# Takes a folder of objects that were run under --coverage, a floor in percent, and source folders.
# Prints the files below the floor and each folder's line coverage, and fails if a folder is below.
objects=$1 floor=$2
shift 2
status=0
for folder; do
    gcov --no-output $(find "$objects/$folder" -name '*.gcno') 2>/dev/null |
        awk -F "[':%]" -v folder="$folder" -v floor="$floor" '
            /^File / { file = $2 }
            /^Lines executed/ && index(file, folder "/") == 1 {
                lines = substr($3, length(" of ") + 1)
                total += lines
                covered += lines * $2 / 100
                if ($2 < floor) printf "%8.1f%%  %s\n", $2, file
                file = ""
            }
            END {
                percent = total ? 100 * covered / total : 0
                printf "%s/: %.1f%% of %d lines\n", folder, percent, total
                exit percent < floor
            }' || status=1
done
exit $status
