#!/usr/bin/env bash
# Builds Kernel Clinic and the assignment's tests in $CLINIC_HOME, so that grading a submission builds only that.
# It does nothing when that is already done, and leaves the program $CLINIC_HOME/grade.
set -euo pipefail

sources=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
home=${CLINIC_HOME:-/opt/kernel-clinic}
# The build fetches Clang itself, from LLVM's own packages where the system lacks our version.
packages=(g++ ca-certificates cmake ninja-build bubblewrap catch2 libarchive-dev libboost-context-dev libdw-dev
    libelf-dev libfmt-dev libmd4c-dev libmd4c-html0-dev libexpat1-dev libcsv-dev libkainjow-mustache-dev
    libpugixml-dev libseccomp-dev libsodium-dev libutf8proc-dev libblas3)

lacks_packages() {
    local package
    for package in "${packages[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || return 0
    done
    return 1
}

# CLINIC_SKIP_PACKAGES is for a machine that has them from somewhere else than apt.
if [[ -z ${CLINIC_SKIP_PACKAGES:-} ]] && lacks_packages; then
    as_root=()
    if ((EUID != 0)); then as_root=(sudo); fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

umask 022
mkdir -p "$home/cache"
if [[ ! -x $home/build/bin/clinic-teacher ]]; then
    # The sandbox's user must be able to read the headers, and never the assignment.
    mkdir -p "$home/source"
    cp -r "$sources"/{CMakeLists.txt,LICENSE,README.md,cmake,common,docs,carried} "$home/source"
    cmake -S "$home/source" -B "$home/build" -G Ninja -DBUILD_TESTING=OFF -DCLINIC_NVCC_TARGETS=OFF \
        -DCMAKE_PREFIX_PATH="$home/source/carried"
    # Each compiler takes half a gigabyte, and a container sees more cores than it has memory for.
    cmake --build "$home/build" --target clinic-teacher --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}"
fi

if [[ ! -x $home/grade ]]; then
    cat >"$home/grade.new" <<'END'
#!/usr/bin/env bash
# grade ASSIGNMENT_FOLDER SUBMISSION RESULTS_FOLDER [OPTION...]
home=$(dirname "${BASH_SOURCE[0]}")
export CLINIC_CACHE=${CLINIC_CACHE:-$home/cache} CLINIC_NVCC=none
roster=()
if [[ -f $1/roster.csv ]]; then roster=(--roster "$1/roster.csv"); fi
exec "$home/build/bin/clinic-teacher" grade "$2" --assignment "$1/assignment.toml" --student student "${roster[@]}" \
    --out "${@:3}"
END
    chmod +x "$home/grade.new"
    # Grading the unmended lessons compiles their tests and headers. They are the teacher's own, and need no sandbox.
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    "$home/grade.new" "$sources/assignment" "$sources/assignment/pack" "$scratch" --isolation none
    mv "$home/grade.new" "$home/grade"
fi
