#!/usr/bin/env bash
# A compiler with conda's C library is offered its environment's libraries, and never the system's headers.
# Usage: conda-compiler.sh CMAKE SOURCE_FOLDER COMPILER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
environment=$scratch/environment
sysroot=$environment/x86_64-conda-linux-gnu/sysroot
mkdir -p "$environment/bin" "$environment/include/nlohmann" "$sysroot/lib"
touch "$environment/include/nlohmann/json.hpp"
printf '#!/bin/sh\nexec "%s" -L"%s/lib" "$@"\n' "$3" "$sysroot" >"$environment/bin/g++"
chmod +x "$environment/bin/g++"

if env -u CMAKE_PREFIX_PATH "$1" -S "$2" -B "$scratch/build" -DCMAKE_CXX_COMPILER="$environment/bin/g++" \
    -DCLINIC_SUPPLY_LIBRARIES=OFF >"$scratch/log" 2>&1; then
    echo "it took the system's libraries" >&2
    exit 1
fi
grep "conda's compiler" "$scratch/log"
grep -x "CLINIC_json_INCLUDE_DIR:PATH=$environment/include" "$scratch/build/CMakeCache.txt"
if grep '^CLINIC_.*=/usr/include$' "$scratch/build/CMakeCache.txt"; then exit 1; fi
