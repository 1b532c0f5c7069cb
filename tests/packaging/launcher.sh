#!/usr/bin/env bash
# The launcher's own logic, on a project so small that it builds at once. Usage: launcher.sh SOURCE_FOLDER
set -euo pipefail
unset CLINIC_BUILD_DIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
project="$scratch/a checkout"
mkdir -p "$project/cmake" "$project/common"
cp "$1/clinic" "$project"
cp "$1/cmake/set-up.sh" "$project/cmake"
cat >"$project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(Small NONE)
add_custom_target(clinic
    COMMAND bash -n "${PROJECT_SOURCE_DIR}/common/program"
    COMMAND mkdir -p bin COMMAND cp "${PROJECT_SOURCE_DIR}/common/program" bin/clinic
    COMMAND sh -c "echo built >> builds" VERBATIM)
END
write_program() {
    # Files written in one tick of the clock look equally old.
    sleep 0.05
    printf '#!/bin/sh\n%s\n' "$1" >"$project/common/program"
    chmod +x "$project/common/program"
    sleep 0.05
}
expect() { [[ $2 == "$3" ]] || { echo "$1: got '$2', wanted '$3'" >&2; exit 1; }; }
cd /

write_program 'echo "first $*"'
"$project/clinic" one >"$scratch/one" &
"$project/clinic" two >"$scratch/two"
wait $!
expect "two at once" "$(cat "$scratch/one" "$scratch/two")" $'first one\nfirst two'
expect "a second start" "$("$project/clinic" --yes run -- --yes 2>&1)" "first run -- --yes"
expect "builds" "$(wc -l <"$project/build/builds")" 1

# shellcheck disable=SC2016
write_program 'echo "$CLINIC_LAUNCHER"'
expect "its name" "$(cd "$project" && bash clinic)" ./clinic
expect "its name on the PATH" "$(PATH=$project:$PATH clinic)" ""

write_program 'echo second'
expect "after an edit" "$("$project/clinic")" second

mv "$project" "$scratch/moved"
project=$scratch/moved
ln -s "$project/clinic" "$scratch/link"
expect "moved, and through a link" "$("$scratch/link")" second

write_program 'if'
status=0
"$project/clinic" 2>"$scratch/errors" || status=$?
expect "a failed build" "$status" 2
grep -q 'building failed' "$scratch/errors"
