#!/bin/sh
# Takes a folder name and a path, and writes there a tarball of the sources, inside that folder.
# The same sources give the same bytes.
set -eu
name=$1 tarball=$2

list_sources() {
    if [ -e .git ]; then
        git ls-files --cached
    else
        find Makefile README.md .ci .clang-format .clang-tidy .gitignore compiler docs examples \
            rules runtime tests ! -type d
    fi
    find generated -type f 2>/dev/null || true
}

list_sources | LC_ALL=C sort -u | while IFS= read -r path; do
    [ ! -e "$path" ] || printf '%s\n' "$path"
done >"$tarball.files"
tar --create --files-from="$tarball.files" --transform="s|^|$name/|S" --owner=0 --group=0 \
    --numeric-owner --mode=go=rX,u+rw --mtime="@${SOURCE_DATE_EPOCH:-1000000000}" \
    --use-compress-program='gzip -n' --file="$tarball.part"
mv "$tarball.part" "$tarball"
rm "$tarball.files"
