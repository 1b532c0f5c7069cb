#!/usr/bin/env bash
# Installs, moves the copy, makes it read-only, and uses it. Usage: installed-copy.sh CMAKE BUILD_FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"

"$1" --install "$2" --prefix "$scratch/first place" >/dev/null
mv "first place" moved
chmod -R a-w moved
touch installed
clinic=$scratch/moved/bin/clinic

# Nothing may lead back to the sources or to the build.
test -z "$(find moved -type l -lname '/*')"
"$clinic" list --json | grep -F "$scratch/moved/share/kernel-clinic/workbook/lessons/01-copies" >/dev/null

"$clinic" init mine
cd mine
status=0
"$clinic" check byte-count || status=$?
test "$status" = 1
file=lessons/01-copies/01-byte-count/vector_add.cu
"$clinic" solution byte-count --diff | patch "$file"
"$clinic" check byte-count
"$clinic" run "$file"
"$clinic" explain race >/dev/null
test -z "$(find ../moved -newer ../installed)"
