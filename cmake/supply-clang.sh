#!/usr/bin/env bash
# Puts Clang, its libraries and their headers in a folder, without root. Does nothing if the route is not open here.
# Usage: supply-clang.sh system|conda|llvm VERSION FOLDER
set -euo pipefail

route=$1
version=$2
folder=$3
here=$(dirname "$0")

have() { command -v "$1" >/dev/null; }

unpack_packages() {
    have apt-get || return 0
    bash "$here/unpack-packages.sh" "$folder" "clang-$version" "libomp-$version-dev" \
        "llvm-$version-dev:headers" "libclang-$version-dev:headers"
    # Clang looks for libraries beside its own, and not where the packages put them.
    local own=$folder/usr/lib/llvm-$version/lib
    if [[ -d $own ]]; then find "$folder"/usr/lib/*-linux-gnu -maxdepth 1 -name '*.so.*' -exec cp -sn -t "$own" {} + || true; fi
}

case $route in
    system) unpack_packages ;;
    conda)
        conda=$(command -v micromamba || command -v mamba || command -v conda) || exit 0
        echo "clinic: fetching Clang $version from conda-forge into $folder" >&2
        "$conda" create --quiet --yes --prefix "$folder/clang" --override-channels --channel conda-forge \
            "clangxx=$version" "clangdev=$version" "llvmdev=$version" llvm-openmp >&2 || rm -rf "$folder/clang"
        ;;
    llvm)
        have apt-get || exit 0
        # shellcheck source=/dev/null
        release=$(source /etc/os-release && echo "${UBUNTU_CODENAME:-${VERSION_CODENAME:-}}")
        mkdir -p "$folder/sources"
        echo "file(DOWNLOAD https://apt.llvm.org/llvm-snapshot.gpg.key [[$folder/sources/llvm.asc]] TLS_VERIFY ON TIMEOUT 30)" \
            >"$folder/sources/key.cmake"
        "${CMAKE:-cmake}" -P "$folder/sources/key.cmake"
        [[ -s $folder/sources/llvm.asc ]] || exit 0
        echo "deb [signed-by=$folder/sources/llvm.asc] https://apt.llvm.org/$release/ llvm-toolchain-$release-$version main" \
            >"$folder/sources/llvm.list"
        MORE_SOURCES=$folder/sources/llvm.list unpack_packages
        ;;
esac
